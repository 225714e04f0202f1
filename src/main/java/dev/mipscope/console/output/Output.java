package dev.mipscope.console.output;

import dev.mipscope.console.output.Message.Level;
import dev.mipscope.console.text.Line;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Sends every message to every sink, in the same order for all. Any thread may call it. */
public final class Output {
    private final List<Consumer<Message>> sinks = new CopyOnWriteArrayList<>();
    private int warningAndErrorCount;

    /** Adds a sink, which is called on the sender's thread, one message at a time, and must not block. */
    public void addSink(Consumer<Message> sink) {
        sinks.add(sink);
    }

    public void info(String text) {
        send(new Message.Log(Level.INFO, text));
    }

    public void warning(String text) {
        send(new Message.Log(Level.WARNING, text));
    }

    public void error(String text) {
        send(new Message.Log(Level.ERROR, text));
    }

    /**
     * Shows a line in the viewer's window for a few seconds, as when a long job has ended. The parts are joined as by
     * {@link Line#of}. Warnings, errors and progress show there without this call.
     */
    public void notice(Object... parts) {
        send(new Message.Notice(Line.of(parts)));
    }

    /** Reports a long job's progress, at any rate. The bar goes away when {@code done} reaches {@code total}. */
    public void progress(String label, long done, long total) {
        send(new Message.Progress(label, done, total));
    }

    public synchronized void send(Message message) {
        if (message instanceof Message.Log log && log.level() != Level.INFO) {
            warningAndErrorCount++;
        }
        sinks.forEach(sink -> sink.accept(message));
    }

    /** Returns how many warnings and errors have been logged. Failed commands do not count. */
    public synchronized int warningAndErrorCount() {
        return warningAndErrorCount;
    }
}
