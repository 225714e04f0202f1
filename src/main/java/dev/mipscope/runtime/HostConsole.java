package dev.mipscope.runtime;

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

/** The console of an embedded engine, with its terminal and the host's line consumer. Owned by the host's thread. */
final class HostConsole implements AutoCloseable {
    final FrameClock frames = new FrameClock();
    final Console console = new Console(new Output(), frames::frame, frames::seconds);
    final History history;

    private final Thread owner = Thread.currentThread();
    private final Optional<Consumer<String>> lines;
    private final Optional<Stdio> terminal;

    /** Messages from other threads, which wait to be delivered on the host's thread. */
    private final Queue<Message> undelivered = new ConcurrentLinkedQueue<>();

    /** Lines go to standard output if there is neither a terminal nor a consumer. */
    HostConsole(boolean attachesTerminal, Optional<Consumer<String>> lines, Path cacheFolder) {
        this.lines = attachesTerminal ? lines : lines.or(() -> Optional.of(System.out::println));
        terminal = attachesTerminal
                ? Optional.of(Stdio.open(console, false, Stdio.Streams.ofThisProcess()))
                : Optional.empty();
        console.output().addSink(this::hear);
        history = new History(cacheFolder.resolve("console-history"), console.output());
    }

    void warn(String text) {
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
