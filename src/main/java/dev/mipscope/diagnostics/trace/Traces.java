package dev.mipscope.diagnostics.trace;

import dev.mipscope.base.OutputFile;
import dev.mipscope.base.PathLookup;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.diagnostics.host.PathRecording;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Defines Record and StopRecording, and runs the background jobs of the commands that read a trace. */
public final class Traces implements AutoCloseable {
    /** What a command does with its trace in the background. The trace's file does not change meanwhile. */
    public interface Work {
        Result run(Path trace, ScratchFolder scratch, BooleanSupplier cancelled)
                throws TraceException, IOException, CommandException;
    }

    private final Console console;
    private final Streamer streamer;
    private final Supplier<Framing> framing;
    private final PathRecording path;
    private final Clock clock;
    private final BackgroundJob.Waiter waiter;
    private @Nullable TraceWriter writer;
    /** The trace last recorded or read. Background jobs set it too, so it is volatile. */
    private volatile @Nullable Path latest;

    /** When {@link #latest} was set, by {@link System#nanoTime}. */
    private volatile long latestNanos;

    private final List<BackgroundJob> jobs = new ArrayList<>();

    public Traces(
            Console console,
            Streamer streamer,
            Clock clock,
            Supplier<Framing> framing,
            PathRecording path,
            Runnable whileBlocked) {
        this.console = console;
        this.streamer = streamer;
        this.framing = framing;
        this.path = path;
        this.clock = clock;
        waiter = () -> {
            whileBlocked.run();
            return clock.isFixedStep() && !console.isCancelled();
        };
        console.observeCommands(streamer::beforeCommand);
    }

    public Command recordCommand() {
        return Command.named("Record", "Writes all that the streamer is told to a trace, until StopRecording")
                .help("Replay and SweepPool read it. Quitting or a signal ends it too, and a crash loses only its last"
                        + " second.")
                .required(Param.outputFile("FILE", "The trace to write", TraceWriter.KIND))
                .example("Record flight.trace")
                .runs(args -> record(args.output("FILE")));
    }

    public Command stopCommand() {
        return Command.named("StopRecording", "Ends Record and RecordPath")
                .effect(Effect.WRITES_FILES)
                .runs(args -> stopAll());
    }

    /** Stops a recording whose file cannot be written. Call it once a frame, before the streamer's update. */
    public void update() {
        TraceWriter open = writer;
        if (open != null && open.failure().isPresent()) {
            stopOrFailRun();
        }
    }

    /** Ends a recording and any work on a trace that is under way. */
    @Override
    public void close() {
        jobs.forEach(BackgroundJob::end);
        stopOrFailRun();
    }

    /** Returns the trace that is named, or else the one that was last recorded or read. */
    public Optional<TraceSource> source(Optional<Path> named) {
        return named.or(() -> Optional.ofNullable(latest)).map(this::source);
    }

    /** Returns whether a trace has been recorded or read since a time of {@link System#nanoTime}. */
    public boolean hasLatestSince(long nanos) {
        return latest != null && latestNanos - nanos > 0;
    }

    /** Returns a trace of this moment alone. No recording may be under way. */
    public TraceSource snapshot() {
        return TraceSource.Snapshot.take(streamer, framing.get(), clock.seconds());
    }

    /** Starts work on a trace in the background, with a scratch folder that is deleted afterwards. */
    public Reply start(TraceSource source, Work work) {
        return inBackground(cancelled -> {
            try (ScratchFolder scratch = ScratchFolder.create()) {
                return work.run(source.stored(scratch.trace(), cancelled), scratch, cancelled);
            } catch (IOException e) {
                throw new CommandException(e);
            }
        });
    }

    /** Starts work on a thread of its own. The work is cancelled if the program ends first. */
    public Pending inBackground(BackgroundJob.Work work) {
        BackgroundJob job = BackgroundJob.start(work, waiter);
        jobs.removeIf(BackgroundJob::hasEnded);
        jobs.add(job);
        return job;
    }

    /** Starts work on a trace file, which becomes the latest trace if the work succeeds. */
    Reply startOn(Path file, Work work) {
        return start(source(file), (trace, scratch, cancelled) -> {
            Result result = work.run(trace, scratch, cancelled);
            setLatest(file);
            return result;
        });
    }

    private void setLatest(Path file) {
        latestNanos = System.nanoTime();
        latest = file;
    }

    private TraceSource source(Path file) {
        TraceWriter open = writer;
        return open != null && PathLookup.isSameFile(file, open.file())
                ? new TraceSource.Growing(open, open.addedEntries())
                : new TraceSource.Finished(file);
    }

    private Result record(OutputFile file) throws CommandException {
        if (writer != null) {
            throw new CommandException(writer.file() + " is being recorded. StopRecording ends that.");
        }
        TraceWriter opened;
        try {
            opened = TraceWriter.create(file);
        } catch (TraceException e) {
            throw new CommandException(e);
        }
        writer = opened;
        setLatest(file.path());
        streamer.startRecording(opened::add, framing.get());
        update();
        return Result.line(
                new JsonFields().put("file", file.path()), "Recording to " + file + ". StopRecording ends it.");
    }

    private Result stopAll() throws CommandException {
        List<Path> files = new ArrayList<>();
        if (writer != null) {
            // Count the pixels of the last view, so that a sweep can judge that view too.
            streamer.countEveryPixel();
        }
        try {
            stop().ifPresent(files::add);
        } catch (TraceException e) {
            throw new CommandException(e);
        }
        path.stop().ifPresent(files::add);
        if (files.isEmpty()) {
            throw new CommandException("Nothing is being recorded. Record or RecordPath starts that.");
        }
        return Result.line(
                new JsonFields().put("files", files),
                files.stream().map(Path::toString).collect(Collectors.joining(" and ", "Wrote ", ".")));
    }

    private void stopOrFailRun() {
        try {
            stop();
        } catch (TraceException e) {
            console.output().error(e.getMessage() + " The recording has stopped.");
            console.failRun();
        }
    }

    private Optional<Path> stop() throws TraceException {
        TraceWriter open = writer;
        if (open == null) {
            return Optional.empty();
        }
        writer = null;
        setLatest(open.file());
        streamer.stopRecording();
        open.close();
        return Optional.of(open.file());
    }
}
