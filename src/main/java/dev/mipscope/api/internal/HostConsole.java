package dev.mipscope.api.internal;

import dev.mipscope.console.Console;
import dev.mipscope.console.History;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.terminal.Stdio;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** The console of an embedded engine, with where its lines come from and go to. Owned by the host's thread. */
public final class HostConsole implements AutoCloseable {
    final FrameClock frames = new FrameClock();
    final Console console = new Console(new Output(), frames::frame, frames::seconds);
    final History history;

    private final Thread owner = Thread.currentThread();
    private final Optional<Consumer<String>> lines;
    private final Optional<Stdio> terminal;

    /** What was said on other threads, which the host is to hear on its own. */
    private final Queue<Message> undelivered = new ConcurrentLinkedQueue<>();

    /** With neither a terminal nor a taker of lines, they go to standard output. */
    public HostConsole(boolean attachesTerminal, Optional<Consumer<String>> lines, Path cacheFolder) {
        this.lines = attachesTerminal ? lines : lines.or(() -> Optional.of(System.out::println));
        terminal = attachesTerminal
                ? Optional.of(Stdio.open(console, false, Stdio.Streams.ofThisProcess()))
                : Optional.empty();
        console.output().addSink(this::hear);
        history = new History(cacheFolder.resolve("console-history"), console.output());
    }

    public void warn(String text) {
        console.output().warning(text);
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

    void deliver() {
        for (Message message = undelivered.poll(); message != null; message = undelivered.poll()) {
            message.lines().forEach(line -> lines.orElseThrow().accept(line.text()));
        }
    }

    @Override
    public void close() {
        console.requestQuit();
        history.close();
        terminal.ifPresent(Stdio::close);
        deliver();
    }

    private void hear(Message message) {
        if (lines.isPresent() && !(message instanceof Message.Progress)) {
            undelivered.add(message);
            if (Thread.currentThread().equals(owner)) {
                deliver();
            }
        }
    }
}
