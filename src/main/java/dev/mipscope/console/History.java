package dev.mipscope.console;

import dev.mipscope.base.FileFaults;
import dev.mipscope.base.WholeFiles;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.output.Output;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The lines typed in the terminal and the window, in this run and earlier ones. Thread-safe; the file is written in the
 * background. If the file cannot be used, that is said once and the history lasts for the run.
 */
public final class History implements AutoCloseable {
    public static final int MAX_LINES = 1000;

    private static final String HEADER = "# mipscope history 1";

    private final Path file;
    private final Output output;
    private volatile List<String> lines = List.of();
    private volatile boolean fileUsable = true;
    private CompletableFuture<?> saved = CompletableFuture.completedFuture(null);

    public History(Path file, Output output) {
        this.file = file;
        this.output = output;
        try {
            lines = appended(List.of(), read());
        } catch (IOException e) {
            giveUp(e);
        }
    }

    /** Returns {@code mipscope/history} under {@code XDG_STATE_HOME}, or else under {@code ~/.local/state}. */
    public static Path defaultFile(Map<String, String> environment) {
        Path state = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
        if (!state.isAbsolute()) {
            state = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local", "state");
        }
        return state.resolve("mipscope").resolve("history");
    }

    /** Returns the lines, oldest first. The list is immutable, and is replaced at each change. */
    public List<String> lines() {
        return lines;
    }

    /** Remembers each line of the text, except blank ones and repeats of the line before. */
    public synchronized void add(String text) {
        List<String> added = text.lines().toList();
        lines = appended(lines, added);
        if (!text.isBlank()) {
            saved = saved.thenRunAsync(() -> save(added));
        }
    }

    /** Waits until the file is up to date. */
    @Override
    public synchronized void close() {
        saved.join();
    }

    private static List<String> appended(List<String> before, List<String> added) {
        List<String> all = new ArrayList<>(before);
        for (String typed : added) {
            String line = typed.strip();
            boolean repeat = !all.isEmpty() && all.get(all.size() - 1).equals(line);
            if (!line.isEmpty() && !repeat && line.length() <= LineParser.MAX_LINE_LENGTH) {
                all.add(line);
            }
        }
        return List.copyOf(all.subList(Math.max(0, all.size() - MAX_LINES), all.size()));
    }

    private List<String> read() throws IOException {
        if (!Files.exists(file)) {
            return List.of();
        }
        List<String> stored = new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                .lines()
                .toList();
        if (!stored.isEmpty() && !stored.get(0).equals(HEADER)) {
            throw new IOException("its first line is not '" + HEADER + "'");
        }
        return stored.stream().skip(1).toList();
    }

    /** Appends lines to the file. It reads the file again first, to keep what another running Mipscope has added. */
    private void save(List<String> added) {
        if (!fileUsable) {
            return;
        }
        try {
            List<String> stored = new ArrayList<>(List.of(HEADER));
            stored.addAll(appended(read(), added));
            // The file may be a link into the user's own dotfiles, which must stay a link.
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = target.resolveSibling("");
            WholeFiles.makeFolder(folder);
            // Unlike WholeFiles.replace, this leaves the history readable by its owner alone.
            Path draft = Files.createTempFile(folder, "history", ".tmp");
            try {
                Files.write(draft, (String.join("\n", stored) + "\n").getBytes(StandardCharsets.UTF_8));
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    /** Stops saving, and says why. The message is not a warning, because that would fail a --strict run. */
    private void giveUp(IOException cause) {
        fileUsable = false;
        output.info("The command history is not saved in " + file + ": " + FileFaults.cause(cause) + ".");
    }
}
