package dev.mipscope.console.terminal;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.util.ArrayList;
import java.util.List;

/**
 * The queue of messages for the writer thread. When it is full, events and log messages are dropped and replaced by one
 * {@code Dropped} event. Answers are always kept. Thread-safe.
 */
final class OutputQueue {
    /**
     * {@link #awaitRoom} blocks while the queue holds more than its capacity divided by this. That leaves room for all
     * that one frame sends.
     */
    private static final int ROOM_DIVISOR = 64;

    private final int capacity;
    private List<Message> messages = new ArrayList<>();
    private long droppedEvents;
    private long droppedLogs;
    private boolean writing;
    private boolean closed;

    OutputQueue(int capacity) {
        this.capacity = capacity;
    }

    synchronized void add(Message message) {
        boolean full = messages.size() >= capacity;
        if (full && message instanceof Message.Event) {
            droppedEvents++;
        } else if (full && message instanceof Message.Log) {
            droppedLogs++;
        } else if (!closed) {
            noteDropped();
            messages.add(message);
            notifyAll();
        }
    }

    /**
     * Marks the previous batch as written, then waits for messages and takes them all. Returns none once closed and
     * drained.
     */
    synchronized List<Message> take() throws InterruptedException {
        writing = false;
        notifyAll();
        while (messages.isEmpty() && !closed) {
            wait();
        }
        noteDropped();
        List<Message> taken = messages;
        messages = new ArrayList<>();
        writing = !taken.isEmpty();
        return taken;
    }

    /** Blocks while the writer is far behind. */
    synchronized void awaitRoom() throws InterruptedException {
        while (messages.size() > capacity / ROOM_DIVISOR && !closed) {
            wait();
        }
    }

    synchronized void awaitWritten() throws InterruptedException {
        while ((writing || !messages.isEmpty()) && !closed) {
            wait();
        }
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void noteDropped() {
        if (droppedEvents + droppedLogs > 0) {
            JsonFields json = new JsonFields()
                    .put("event", "Dropped")
                    .put("events", droppedEvents)
                    .put("logs", droppedLogs);
            String text = "Output was read too slowly: dropped " + Formats.count(droppedEvents, "event") + " and "
                    + Formats.count(droppedLogs, "log message") + ".";
            messages.add(new Message.Event(json, List.of(Line.of(Style.WARNING.of(text)))));
            droppedEvents = 0;
            droppedLogs = 0;
        }
    }
}
