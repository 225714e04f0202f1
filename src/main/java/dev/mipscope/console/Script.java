package dev.mipscope.console;

import dev.mipscope.base.FileFaults;
import dev.mipscope.base.Units;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.command.Statement;
import dev.mipscope.console.output.Origin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.mozilla.universalchardet.ReaderFactory;

/** Reads a file of commands, and refuses scripts that run each other in a cycle or too deeply. */
public final class Script {
    static final int MAX_DEPTH = 16;
    public static final int MAX_MEGABYTES = 16;

    private Script() {}

    /** Reads {@code file} on behalf of {@code callers}, the scripts that are running, outermost first. */
    static List<QueuedCommand> read(Path file, List<Path> callers) throws CommandException {
        List<Path> chain = chain(file, callers);
        return commands(lines(file), chain, false);
    }

    /** Parses the lines of a scene's tour as if they were a script in {@code file}. */
    static List<QueuedCommand> ofTour(List<String> lines, Path file, List<Path> callers) throws CommandException {
        return commands(lines, chain(file, callers), true);
    }

    /** Returns the callers followed by the file, if it may run from them. */
    private static List<Path> chain(Path file, List<Path> callers) throws CommandException {
        List<Path> chain = new ArrayList<>(callers);
        chain.add(file);
        Path absolute = file.toAbsolutePath().normalize();
        if (callers.stream()
                .anyMatch(caller -> caller.toAbsolutePath().normalize().equals(absolute))) {
            throw new CommandException("Scripts run each other in a cycle: " + describe(chain) + ".");
        }
        if (chain.size() > MAX_DEPTH) {
            throw new CommandException("Scripts are nested more than " + MAX_DEPTH + " deep: " + describe(chain) + ".");
        }
        return chain;
    }

    private static List<QueuedCommand> commands(List<String> lines, List<Path> chain, boolean fromTour) {
        List<QueuedCommand> commands = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            for (Statement statement : LineParser.parse(lines.get(i))) {
                commands.add(new QueuedCommand(statement, Origin.SCRIPT, chain, i + 1, fromTour, null));
            }
        }
        return commands;
    }

    /** Reads the lines of a script, without running them. */
    public static List<String> lines(Path file) throws CommandException {
        List<String> lines = new ArrayList<>();
        try (BufferedReader reader = ReaderFactory.createBufferedReader(bytes(file), StandardCharsets.UTF_8)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                if (line.indexOf('\0') >= 0) {
                    throw new IOException("it is not a text file");
                }
                lines.add(line);
            }
        } catch (IllegalArgumentException e) {
            throw new CommandException("The script " + file + " has an unknown encoding. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new CommandException("Cannot read the script " + file + ": " + FileFaults.cause(e) + ".", e);
        }
        return lines;
    }

    private static byte[] bytes(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_MEGABYTES * Units.MB + 1);
            if (bytes.length > MAX_MEGABYTES * Units.MB) {
                throw new IOException("it is larger than the limit of " + MAX_MEGABYTES + " MB");
            }
            return bytes;
        }
    }

    private static String describe(List<Path> chain) {
        return chain.stream().map(Path::toString).collect(Collectors.joining(" -> "));
    }
}
