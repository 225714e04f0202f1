package dev.mipscope.scene.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a model names, which another system may have spelled its own way. */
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
     * Finds the file that a name in {@code model} refers to. Slashes and backslashes both separate folders. Where no
     * file has the exact name, letter case is ignored, as on Windows, and so is Unicode normal form, as on macOS.
     */
    public static Optional<Path> find(Path model, String name) {
        if (isRemote(name)) {
            return Optional.empty();
        }
        Path relative;
        try {
            relative = Path.of(name.replace('\\', '/'));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
        Path exact = model.resolveSibling(relative);
        if (Files.exists(exact)) {
            return Optional.of(exact);
        }
        Path root = relative.getRoot();
        Optional<Path> found = Optional.of(root == null ? model.resolveSibling("") : root);
        for (Path part : relative) {
            found = found.flatMap(folder -> entry(folder, part));
        }
        return found;
    }

    private static Optional<Path> entry(Path folder, Path name) {
        if (Files.exists(folder.resolve(name))) {
            return Optional.of(folder.resolve(name));
        }
        String wanted = composed(name);
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> composed(entry.getFileName()).equalsIgnoreCase(wanted))
                    .sorted()
                    .findFirst();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static String composed(Path name) {
        return Normalizer.normalize(name.toString(), Normalizer.Form.NFC);
    }
}
