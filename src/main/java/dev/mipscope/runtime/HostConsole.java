package dev.mipscope.runtime;

import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.terminal.Stdio;
import dev.mipscope.console.text.Line;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The console of an embedded engine, with the places that its output goes to: the terminal, and the host's consumer or
 * logger. Owned by the host's thread.
 */
final class HostConsole implements FrameHooks, AutoCloseable {
    final FrameClock frames = new FrameClock();
    final Console console = new Console(new Output(), frames::frame, frames::seconds);
    final History history;

    private final Thread owner = Thread.currentThread();
    private final Optional<Consumer<String>> lines;
    private final Optional<System.Logger> logger;
    private final Optional<Stdio> terminal;

    /** Messages from other threads, which wait to be delivered on the host's thread. */
    private final Queue<Message> undelivered = new ConcurrentLinkedQueue<>();

    /** Opens the console. Its lines go to standard output if there is no terminal, consumer or logger. */
    HostConsole(
            boolean attachesTerminal,
            Optional<Consumer<String>> lines,
            Optional<System.Logger> logger,
            Path cacheFolder) {
        this.logger = logger;
        this.lines = attachesTerminal || logger.isPresent() ? lines : lines.or(() -> Optional.of(System.out::println));
        terminal = attachesTerminal
                ? Optional.of(Stdio.open(console, false, Stdio.Streams.ofThisProcess()))
                : Optional.empty();
        console.output().addSink(this::receive);
        history = new History(cacheFolder.resolve("console-history"), console.output());
    }

    void startInput() {
        try {
            if (terminal.isPresent()) {
                terminal.get().startInput(history);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void beforeCommands() {
        deliver();
    }

    private void deliver() {
        for (Message message = undelivered.poll(); message != null; message = undelivered.poll()) {
            if (lines.isPresent()) {
                message.lines().stream().map(Line::text).forEach(lines.get());
            }
            if (logger.isPresent() && !message.lines().isEmpty()) {
                logger.get().log(levelOf(message), message instanceof Message.Log log ? log.text() : textOf(message));
            }
        }
    }

    static String textOf(Message message) {
        return message.lines().stream().map(Line::text).collect(Collectors.joining("\n"));
    }

    private static Level levelOf(Message message) {
        if (message instanceof Message.Log log) {
            return switch (log.level()) {
                case INFO -> Level.INFO;
                case WARNING -> Level.WARNING;
                case ERROR -> Level.ERROR;
            };
        }
        if (message instanceof Message.Answer answer && !answer.isOk()) {
            return Level.ERROR;
        }
        return message instanceof Message.Echo ? Level.DEBUG : Level.INFO;
    }

    @Override
    public void close() {
        console.requestQuit();
        history.close();
        terminal.ifPresent(Stdio::close);
        deliver();
    }

    private void receive(Message message) {
        if ((lines.isPresent() || logger.isPresent()) && !(message instanceof Message.Progress)) {
            undelivered.add(message);
            if (Thread.currentThread().equals(owner)) {
                deliver();
            }
        }
    }
}
