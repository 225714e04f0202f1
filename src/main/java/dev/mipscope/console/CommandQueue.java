package dev.mipscope.console;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state that input threads share with the frame thread: what waits, what runs, and whether more can come. */
final class CommandQueue {
    private final Deque<QueuedCommand> waiting = new ArrayDeque<>();
    private @Nullable QueuedCommand current;

    /** A waiting command, such as a typed Quit, that may cut short the running one; null if there is none. */
    private @Nullable QueuedCommand urgent;

    private boolean cancelled;
    private boolean closed;

    /** How many sources, such as a pipe or the prompt, may still send commands. */
    private int openInputs;

    private long interruptions;

    synchronized void add(List<QueuedCommand> commands) {
        waiting.addAll(commands);
        notifyAll();
    }

    /** Adds a command that does not wait for one that takes several frames; see {@link #skipToUrgent}. */
    synchronized void addUrgent(QueuedCommand command) {
        add(List.of(command));
        urgent = command;
    }

    /** Puts the lines of the running script, or of a scene's tour, ahead of the rest, unless it has been cancelled. */
    synchronized void addFirst(List<QueuedCommand> commands) {
        for (int i = commands.size() - 1; i >= 0 && !cancelled; i--) {
            waiting.addFirst(commands.get(i));
        }
    }

    /** Ends the running command and starts the next, if there is one. */
    synchronized @Nullable QueuedCommand advance() {
        cancelled = false;
        current = closed ? null : waiting.poll();
        notifyAll();
        return current;
    }

    /** Ends a command before its answer shows, so that a Ctrl+C which follows the answer finds nothing running. */
    synchronized void finish(QueuedCommand command) {
        if (command.equals(current)) {
            current = null;
        }
    }

    /** Returns the scripts that led to the running command, the outermost first. */
    synchronized List<Path> runningScripts() {
        return current == null ? List.of() : current.scripts();
    }

    /** If an urgent command waits, drops all other waiting commands and returns true. */
    synchronized boolean skipToUrgent() {
        if (urgent == null) {
            return false;
        }
        waiting.clear();
        waiting.add(urgent);
        interruptions++;
        urgent = null;
        return true;
    }

    /** Marks the running command as cancelled and drops those that wait. Returns how many were dropped. */
    synchronized int cancel() {
        int dropped = waiting.size();
        waiting.clear();
        urgent = null;
        cancelled = current != null;
        interruptions++;
        notifyAll();
        return dropped;
    }

    /** Returns how many times the waiting commands have been dropped. */
    synchronized long interruptions() {
        return interruptions;
    }

    synchronized boolean isCancelled() {
        return cancelled || closed;
    }

    synchronized boolean isIdle() {
        return current == null && waiting.isEmpty();
    }

    synchronized void close() {
        closed = true;
        interruptions++;
        notifyAll();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Changes the number of sources, such as a pipe, that may still send commands. */
    synchronized void countInputs(int change) {
        openInputs += change;
        notifyAll();
    }

    /** Returns whether nothing runs or waits, and no source is left that could send more. */
    synchronized boolean isExhausted() {
        return isIdle() && openInputs == 0;
    }

    /** Waits for a command. Returns false if none will come. */
    synchronized boolean awaitCommand() throws InterruptedException {
        while (waiting.isEmpty() && openInputs > 0 && !closed) {
            wait();
        }
        return !waiting.isEmpty() && !closed;
    }

    synchronized void awaitFewerThan(int count) throws InterruptedException {
        while (waiting.size() >= count && !closed) {
            wait();
        }
    }
}
