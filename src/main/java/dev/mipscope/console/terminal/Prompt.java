package dev.mipscope.console.terminal;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.io.IOError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The line editor on the terminal, which reads on a thread of its own. */
final class Prompt implements AutoCloseable {
    private static final long STOP_MILLIS = 100;
    private static final int STOP_ATTEMPTS = 20;

    private final Console console;
    private final History sharedHistory;
    private final Terminal terminal;
    private final LineReaderImpl reader;
    private final String prompt;
    private final Thread thread = DaemonThreads.create("mipscope-prompt", this::readLines);
    private final AtomicBoolean closed = new AtomicBoolean();

    Prompt(Console console, History history, boolean color) throws IOException {
        this.console = console;
        this.sharedHistory = history;
        prompt = Ansi.render(Line.of(Style.NAME.of("mipscope>"), " "), color);
        // With software signals, Ctrl+C arrives as both a key and a signal, and the second can end the program.
        System.setProperty(TerminalBuilder.PROP_SOFTWARE_SIGNALS, "false");
        terminal = TerminalBuilder.builder()
                .system(true)
                .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                // With both outputs redirected the prompt goes to /dev/tty, which needs JLine's exec provider.
                .devTty(true)
                .ffm(false)
                .dumb(true)
                // JLine's probe for grapheme cluster support would swallow what the user has typed ahead.
                .graphemeCluster(false)
                .encoding(StandardCharsets.UTF_8)
                .stdinEncoding(StandardCharsets.UTF_8)
                .stdoutEncoding(StandardCharsets.UTF_8)
                .stderrEncoding(StandardCharsets.UTF_8)
                .build();
        reader = new Editor();
        PromptCompletion completion = new PromptCompletion(console);
        // JLine's own binding interrupts the thread, which is noticed only after the keys typed behind it.
        reader.getWidgets().put(LineReader.INTERRUPT, () -> {
            throw new UserInterruptException(reader.getBuffer().toString());
        });
        reader.setParser(completion);
        reader.setCompleter(completion);
        reader.setCompletionMatcher(completion);
        // Event expansion would strip backslashes, and the menu mangles a word with an open quote.
        reader.setOpt(LineReader.Option.DISABLE_EVENT_EXPANSION);
        reader.unsetOpt(LineReader.Option.AUTO_MENU);
        reader.unsetOpt(LineReader.Option.INSERT_TAB);
        reader.setOpt(LineReader.Option.CASE_INSENSITIVE);
        reader.setOpt(LineReader.Option.CASE_INSENSITIVE_SEARCH);
        reader.setVariable(LineReader.HISTORY_SIZE, History.MAX_LINES);
        reader.setVariable(LineReader.SECONDARY_PROMPT_PATTERN, "");
        if (!color) {
            reader.setVariable(LineReader.COMPLETION_STYLE_STARTING, "bold");
            reader.setVariable(LineReader.COMPLETION_STYLE_DESCRIPTION, "faint");
        }
    }

    void start() {
        thread.start();
    }

    /** Returns the terminal's width, or {@link Integer#MAX_VALUE} if it is unknown. */
    int columns() {
        try {
            int columns = terminal.getSize().getColumns();
            return columns > 0 ? columns : Integer.MAX_VALUE;
        } catch (IOError | IllegalStateException closedTerminal) {
            // The write that follows fails too, and reports it.
            return Integer.MAX_VALUE;
        }
    }

    /** Writes whole lines above the one being typed, blocking until the terminal takes them. */
    void printAbove(String text) throws IOException {
        try {
            reader.printAbove(text);
        } catch (IOError | IllegalStateException e) {
            throw new IOException("the terminal is closed", e);
        }
    }

    /** Erases the prompt and restores the terminal's settings. Any thread may call it. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (terminal) {
            reader.setOpt(LineReader.Option.ERASE_LINE_ON_FINISH);
            for (int i = 0; i < STOP_ATTEMPTS && thread.isAlive(); i++) {
                thread.interrupt();
                thread.join(STOP_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException | IOError hungUp) {
            // A terminal that has gone away has no settings to restore.
        }
    }

    private void readLines() {
        try {
            // Raw mode stays on between lines, so that keys typed ahead are neither echoed twice nor turned into
            // signals.
            Attributes cooked = terminal.enterRawMode();
            try {
                while (!closed.get() && !console.quitRequested()) {
                    readLine();
                }
            } finally {
                terminal.setAttributes(cooked);
            }
        } catch (EndOfFileException | IOError | IllegalStateException | UncheckedIOException ended) {
            // Quit is queued like any command, so that the lines typed just before it still run.
            console.submit("Quit", Origin.TERMINAL);
        } finally {
            console.inputEnded();
        }
    }

    private void readLine() {
        try {
            String line = reader.readLine(prompt);
            sharedHistory.add(line);
            console.submit(line, Origin.TERMINAL);
        } catch (UserInterruptException e) {
            if (!closed.get() && !console.cancel() && e.getPartialLine().isEmpty()) {
                console.requestQuit();
            }
        }
    }

    /**
     * A line reader that shares the window's history. JLine's own history is not thread-safe, so the shared lines are
     * copied into it on this thread, as each key arrives.
     */
    private final class Editor extends LineReaderImpl {
        private List<String> copied = List.of();

        Editor() {
            super(Prompt.this.terminal, "mipscope", null);
        }

        @Override
        public Binding readBinding(KeyMap<Binding> keys, KeyMap<Binding> local) {
            Binding binding = super.readBinding(keys, local);
            List<String> lines = sharedHistory.lines();
            if (!lines.equals(copied)) {
                copied = lines;
                DefaultHistory fresh = new DefaultHistory(this);
                lines.forEach(fresh::add);
                setHistory(fresh);
            }
            return binding;
        }
    }
}
