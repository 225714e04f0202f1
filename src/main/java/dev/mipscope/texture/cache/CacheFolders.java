package dev.mipscope.texture.cache;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Finds the user's cache folder by each operating system's convention. */
final class CacheFolders {
    private static final String NAME = "mipscope";

    private CacheFolders() {}

    static Path of(String osName, Map<String, String> environment, Path accountHome) {
        Path home = absolute(environment, "HOME").orElse(accountHome);
        return absolute(environment, "XDG_CACHE_HOME")
                .orElseGet(() -> {
                    if (osName.startsWith("Windows")) {
                        return absolute(environment, "LOCALAPPDATA").orElse(accountHome.resolve("AppData/Local"));
                    }
                    return home.resolve(osName.startsWith("Mac") ? "Library/Caches" : ".cache");
                })
                .resolve(NAME);
    }

    /** An empty or relative value counts as unset, as the XDG specification says. */
    private static Optional<Path> absolute(Map<String, String> environment, String variable) {
        return Optional.ofNullable(environment.get(variable)).map(Path::of).filter(Path::isAbsolute);
    }
}
