package dev.mipscope.console;

import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Registry;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.command.Sequence;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the queued commands in order, and gives each exactly one answer. A command that takes several frames holds those
 * behind it. A tour is a list of commands that comes with a scene. A command typed while a tour plays is an aside: it
 * runs beside the tour, and does not wait for it. Only the frame thread runs commands; the rest is thread-safe.
 */
final class CommandRunner {
    /**
     * A command that is taking several frames. {@code interruptions} is how often the queue had been dropped when it
     * started, so a higher count later means that it is cancelled.
     */
    private record Hold(QueuedCommand command, Pending pending, long interruptions) {}

    /**
     * A tour whose lines are queued. {@code interruptions} is how often the queue had been dropped when they were
     * added, so a higher count later means that the tour was cancelled.
     */
    private record Tour(QueuedCommand command, Sequence sequence, long interruptions) {
        boolean contains(@Nullable QueuedCommand line) {
            return line != null && line.scripts().contains(sequence.file());
        }
    }

    private final CommandQueue queue;
    private final Registry registry;
    private final Output output;
    private final LongSupplier frame;
    private final DoubleSupplier seconds;

    /** The tours that are playing, the innermost first. */
    private final Deque<Tour> tours = new ConcurrentLinkedDeque<>();

    private final Deque<QueuedCommand> asides = new ConcurrentLinkedDeque<>();
    private Consumer<String> observer = text -> {};

    /** The queued command that is taking several frames, if there is one. */
    private @Nullable Hold hold;

    /** The aside that is taking several frames, if there is one. */
    private volatile @Nullable Hold asideHold;

    private volatile boolean runFailed;
    private volatile boolean anyStarted;

    CommandRunner(CommandQueue queue, Registry registry, Output output, LongSupplier frame, DoubleSupplier seconds) {
        this.queue = queue;
        this.registry = registry;
        this.output = output;
        this.frame = frame;
        this.seconds = seconds;
    }

    /** Queues what the user has typed, as asides if a tour is playing. */
    void addTyped(List<QueuedCommand> commands) {
        if (!tours.isEmpty() && !queue.isCancelled()) {
            asides.addAll(commands);
        } else {
            queue.add(commands);
        }
    }

    void dropAsides() {
        asides.clear();
    }

    void addObserver(Consumer<String> added) {
        observer = observer.andThen(added);
    }

    /** Runs commands until none is left or one needs more frames. */
    void drain() {
        asideHold = poll(asideHold);
        while (asideHold == null && !queue.isClosed()) {
            QueuedCommand aside = asides.poll();
            if (aside == null) {
                break;
            }
            asideHold = poll(start(aside, true));
        }
        hold = poll(hold);
        while (hold == null) {
            QueuedCommand next = advance();
            if (next == null) {
                break;
            }
            hold = poll(start(next, false));
        }
    }

    boolean isHolding() {
        return hold != null;
    }

    boolean isIdle() {
        return queue.isIdle() && asides.isEmpty() && asideHold == null;
    }

    boolean hasStartedAny() {
        return anyStarted;
    }

    void failRun() {
        runFailed = true;
    }

    boolean hasRunFailed() {
        return runFailed;
    }

    /** Adds the frame number and the time to the fields of an answer or an event. */
    JsonFields stamp(JsonFields fields) {
        return fields.put("frame", frame.getAsLong()).put("time", seconds.getAsDouble());
    }

    /** Takes the next command, after answering the tours that have ended before it. */
    private @Nullable QueuedCommand advance() {
        QueuedCommand next = queue.advance();
        while (!tours.isEmpty() && !tours.element().contains(next)) {
            Tour ended = tours.pop();
            if (ended.interruptions == queue.interruptions()) {
                answer(ended.command, ended.sequence.result());
            } else {
                ended.sequence.whenCancelled().run();
                answerCancelled(ended.command);
            }
        }
        return next;
    }

    /** Starts a command. Returns its hold, or null if it has been answered or is a tour. */
    private @Nullable Hold start(QueuedCommand command, boolean isAside) {
        long interruptions = queue.interruptions();
        anyStarted = true;
        observer.accept(command.statement().text());
        if (command.origin() == Origin.SCRIPT && command.asker() == null) {
            output.send(new Message.Echo(Origin.SCRIPT, command.statement().text()));
        }
        try {
            Reply reply = registry.run(command.statement(), command.script(), command.fromTour());
            if (reply instanceof Pending pending) {
                return new Hold(command, pending, interruptions);
            } else if (reply instanceof Sequence sequence) {
                if (isAside) {
                    throw new CommandException(
                            "A tour is playing. Escape in the window or Ctrl+C at the prompt stops it.");
                }
                List<QueuedCommand> lines = Script.ofTour(sequence.lines(), sequence.file(), command.scripts());
                tours.push(new Tour(command, sequence, queue.interruptions()));
                queue.addFirst(lines);
            } else {
                answer(command, (Result) reply);
            }
        } catch (CommandException | RuntimeException e) {
            fail(command, e);
        }
        return null;
    }

    /**
     * Polls a command that is taking several frames. Returns the same hold, or null once the command has been answered.
     */
    private @Nullable Hold poll(@Nullable Hold held) {
        if (held == null) {
            return null;
        }
        try {
            Optional<Result> result = held.pending.poll();
            if (result.isPresent()) {
                answer(held.command, result.get());
            } else if (queue.isCancelled() || queue.skipToUrgent() || held.interruptions != queue.interruptions()) {
                held.pending.cancel();
                answerCancelled(held.command);
            } else {
                return held;
            }
        } catch (CommandException | RuntimeException e) {
            fail(held.command, e);
        }
        return null;
    }

    private void answer(QueuedCommand command, Result result) {
        queue.finish(command);
        send(command, new Message.Answer(header(command, true).putAll(result.fields()), result.lines()));
    }

    private void answerCancelled(QueuedCommand command) {
        Line line = Line.of(Style.WARNING.of(registry.nameOf(command.statement()) + " was cancelled."));
        send(command, new Message.Answer(header(command, false).put("error", "Cancelled."), List.of(line)));
    }

    private void fail(QueuedCommand command, Exception cause) {
        queue.finish(command);
        if (command.origin() == Origin.SCRIPT) {
            failRun();
        }
        String error = command.location()
                + (cause instanceof CommandException ? cause.getMessage() : "Internal error: " + cause);
        Result findings =
                cause instanceof CommandException refusal ? refusal.findings() : Result.silent(new JsonFields());
        List<Line> lines = new ArrayList<>(findings.lines());
        lines.addAll(new Message.Log(Message.Level.ERROR, error).lines());
        send(
                command,
                new Message.Answer(header(command, false).put("error", error).putAll(findings.fields()), lines));
    }

    private void send(QueuedCommand command, Message.Answer answer) {
        if (command.asker() == null) {
            output.send(answer);
        } else {
            command.asker().accept(answer);
        }
    }

    private JsonFields header(QueuedCommand command, boolean ok) {
        return stamp(new JsonFields()
                .put("command", registry.nameOf(command.statement()))
                .put("ok", ok));
    }
}
