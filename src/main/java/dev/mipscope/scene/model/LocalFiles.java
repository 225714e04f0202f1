package dev.mipscope.scene.model;

import dev.mipscope.base.PathLookup;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the files that a model names, even if the names were written on another operating system. */
public final class LocalFiles {
    /** Matches a URI scheme (a single letter is a Windows drive), or a host that Windows would reach as a share. */
    private static final Pattern REMOTE = Pattern.compile("(?i)[a-z][a-z0-9+.-]+://|[/\\\\]{2}|[/\\\\]\\?\\?[/\\\\]");

    private LocalFiles() {}

    /** Explains why a text cannot be a path. Under the C locale, Java can name only files whose names are ASCII. */
    public static String explain(InvalidPathException fault) {
        return fault.getReason().contains("unmappable")
                ? "the locale lacks some of its characters; set LC_ALL=C.UTF-8, as ./mipscope does"
                : fault.getReason();
    }

    public static boolean isRemote(String name) {
        return REMOTE.matcher(name).lookingAt();
    }

    /**
     * Finds the file that a name in {@code model} refers to. Slashes and backslashes both separate folders. The
     * name is matched as by {@link PathLookup}.
     */
    public static Optional<Path> find(Path model, String name) {
        if (isRemote(name)) {
            return Optional.empty();
        }
        try {
            return PathLookup.existing(model.resolveSibling(Path.of(name.replace('\\', '/'))));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
