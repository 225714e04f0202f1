package dev.mipscope.console.terminal;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.base.ExitHook;
import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.output.Message;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jline.nativ.Kernel32;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jline.utils.OSUtils;
import org.jspecify.annotations.Nullable;

/**
 * Connects a console to the standard streams. Output is written by a thread of its own, so no sender waits for it. Open
 * it first, so that loading can log; start input once commands can run; close it last. One thread does all three.
 */
public final class Stdio implements AutoCloseable {
    private static final int BACKLOG_MESSAGES = 1 << 16;

    /** A job may report its progress at any rate, but the reports are thinned out to this many equal steps. */
    private static final int PROGRESS_STEPS = 100;

    private final Console console;
    private final InputStream in;
    private final Set<SystemStream> terminals;
    private final boolean color;
    private final OutputChannel out;
    private final OutputChannel err;
    private final Printer printer;
    private final OutputQueue backlog = new OutputQueue(BACKLOG_MESSAGES);
    private final Thread writer = DaemonThreads.create("mipscope-output", this::write);
    private Message.@Nullable Progress lastProgress;
    private @Nullable Prompt prompt;
    private @Nullable ExitHook restoreTerminal;
    private volatile boolean outputLost;

    private Stdio(Console console, boolean json, Streams streams) {
        this.console = console;
        in = streams.in;
        terminals = streams.terminals;
        boolean capable = !"dumb".equals(streams.environment.get("TERM"));
        color = capable && streams.environment.getOrDefault("NO_COLOR", "").isEmpty();
        boolean errIsTerminal = terminals.contains(SystemStream.Error);
        out = OutputChannel.of(streams.out, color && terminals.contains(SystemStream.Output), false);
        err = OutputChannel.of(streams.err, color && errIsTerminal, capable && errIsTerminal);
        printer = new Printer(out, err, json, this::outputFailed);
    }

    /** A program's standard streams, which of them are terminals, and its environment variables. */
    public record Streams(
            InputStream in,
            OutputStream out,
            OutputStream err,
            Set<SystemStream> terminals,
            Map<String, String> environment) {
        public static Streams ofThisProcess() {
            // System.out is not used because it would hide a closed pipe and use the locale's encoding.
            OutputStream out = new FileOutputStream(FileDescriptor.out);
            OutputStream err = new FileOutputStream(FileDescriptor.err);
            Streams plain = new Streams(System.in, out, err, findTerminals(), System.getenv());
            return OSUtils.IS_WINDOWS ? plain.throughWindowsConsole() : plain;
        }

        private Streams throughWindowsConsole() {
            boolean showsOut = terminals.contains(SystemStream.Output);
            boolean showsErr = terminals.contains(SystemStream.Error);
            Map<String, String> variables = new HashMap<>(environment);
            if ((showsOut && !WindowsConsole.enableAnsi(Kernel32.STD_OUTPUT_HANDLE))
                    || (showsErr && !WindowsConsole.enableAnsi(Kernel32.STD_ERROR_HANDLE))) {
                variables.put("TERM", "dumb");
            }
            return new Streams(
                    in,
                    showsOut ? WindowsConsole.open(Kernel32.STD_OUTPUT_HANDLE) : out,
                    showsErr ? WindowsConsole.open(Kernel32.STD_ERROR_HANDLE) : err,
                    terminals,
                    variables);
        }
    }

    /** Starts printing the console's output as text or, with {@code json}, as one JSON object per line. */
    public static Stdio open(Console console, boolean json, Streams streams) {
        Stdio stdio = new Stdio(console, json, streams);
        console.output().addSink(stdio::accept);
        stdio.writer.start();
        return stdio;
    }

    public boolean isInteractive() {
        return terminals.contains(SystemStream.Input);
    }

    /** Starts taking commands from standard input. They queue behind any that were submitted before. */
    public void startInput(History history) throws InterruptedException {
        console.inputOpened();
        if (isInteractive()) {
            try {
                startPrompt(history);
                return;
            } catch (IOException e) {
                console.output().info("Line editing is not available: " + e.getMessage());
            }
        }
        Thread reader = DaemonThreads.create("mipscope-input", new PipeReader(in, console, backlog));
        reader.start();
    }

    /**
     * Waits while the writer is far behind. A repeatable run calls it each frame, so that no event is dropped from a
     * full output queue.
     */
    public void awaitRoom() throws InterruptedException {
        backlog.awaitRoom();
    }

    /** Whether standard output failed for a reason other than its reader leaving, such as a full disk. */
    public boolean outputLost() {
        return outputLost;
    }

    @Override
    public void close() {
        try {
            // A failed write is reported through the backlog, so it stays open until everything has been tried.
            backlog.awaitWritten();
            backlog.close();
            writer.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (prompt != null) {
                prompt.close();
            }
            if (restoreTerminal != null) {
                restoreTerminal.close();
            }
        }
    }

    private void startPrompt(History history) throws IOException, InterruptedException {
        backlog.awaitWritten();
        Prompt started = new Prompt(console, history, color);
        prompt = started;
        restoreTerminal = new ExitHook("mipscope-restore-terminal", started::close);
        OutputChannel above = new OutputChannel(started::printAbove, color, false, started::columns);
        printer.redirect(
                terminals.contains(SystemStream.Output) ? above : out,
                terminals.contains(SystemStream.Error) ? above : err);
        started.start();
    }

    private void accept(Message message) {
        if (message instanceof Message.Progress progress) {
            if (progress.isWithinStep(lastProgress, PROGRESS_STEPS)) {
                return;
            }
            lastProgress = progress;
        }
        backlog.add(message);
    }

    private void write() {
        try {
            for (List<Message> batch = backlog.take(); !batch.isEmpty(); batch = backlog.take()) {
                printer.print(batch);
            }
            printer.finish();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            backlog.close();
        }
    }

    private void outputFailed(IOException cause) {
        // Java gives no error number. The system's text for a closed pipe names it in most languages.
        if (!String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
            outputLost = true;
            console.output().error("Cannot write to standard output: " + cause.getMessage());
        }
        console.requestQuit();
    }

    private static Set<SystemStream> findTerminals() {
        Set<SystemStream> streams = EnumSet.allOf(SystemStream.class);
        try {
            TerminalProvider provider = TerminalProvider.load(TerminalBuilder.PROP_PROVIDER_JNI);
            streams.removeIf(stream -> !provider.isSystemStream(stream));
            return streams;
        } catch (IOException | LinkageError noNativeLibrary) {
            // Commands still work when read and written as plain lines.
            return Set.of();
        }
    }
}
