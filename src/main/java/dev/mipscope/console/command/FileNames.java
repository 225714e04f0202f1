package dev.mipscope.console.command;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses and completes the paths that are typed at the console, where no shell expands them. */
final class FileNames {
    private FileNames() {}

    static Path parse(String text) throws CommandException {
        if (text.isEmpty()) {
            throw new CommandException("The file name is empty.");
        }
        try {
            return text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
        } catch (InvalidPathException e) {
            throw new CommandException("'" + text + "' is not a file name: " + e.getReason() + ".", e);
        }
    }

    /** Returns the file beside the running script if it exists, and otherwise the file in the working folder. */
    static Path find(String text, @Nullable Path script) throws CommandException {
        Path path = parse(text);
        Path beside = script == null ? path : script.resolveSibling(path);
        return Files.exists(beside) ? beside : path;
    }

    static List<Candidate> complete(String typed) {
        String folder = typed.substring(0, Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1);
        boolean showHidden = typed.startsWith(".", folder.length());
        try (Stream<Path> files = Files.list(parse(folder.isEmpty() ? "." : folder))) {
            return files.filter(
                            file -> showHidden || !file.getFileName().toString().startsWith("."))
                    .map(file -> Files.isDirectory(file)
                            ? new Candidate(folder + file.getFileName() + "/", "", false)
                            : new Candidate(folder + file.getFileName(), ""))
                    .toList();
        } catch (IOException | UncheckedIOException | CommandException unlistable) {
            return List.of();
        }
    }
}
