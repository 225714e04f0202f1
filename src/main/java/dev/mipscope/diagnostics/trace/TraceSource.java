package dev.mipscope.diagnostics.trace;

import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import dev.mipscope.streaming.trace.TraceWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Gives a command a trace that stays the same however often it is read. A source is made on the frame thread, and may
 * be read on any.
 */
public sealed interface TraceSource {
    /** Returns the file name that the user knows, or nothing for a snapshot. */
    Optional<Path> name();

    /** Returns a file that holds the trace, writing it to {@code scratchFile} if there is none yet. */
    Path stored(Path scratchFile, BooleanSupplier cancelled) throws TraceException;

    /** A trace file that is no longer being written. */
    record Finished(Path file) implements TraceSource {
        @Override
        public Optional<Path> name() {
            return Optional.of(file);
        }

        @Override
        public Path stored(Path scratchFile, BooleanSupplier cancelled) {
            return file;
        }
    }

    /** A trace that is still being recorded, of which only the first {@code entries} entries are read. */
    record Growing(TraceWriter writer, long entries) implements TraceSource {
        private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

        @Override
        public Optional<Path> name() {
            return Optional.of(writer.file());
        }

        @Override
        public Path stored(Path scratchFile, BooleanSupplier cancelled) throws TraceException {
            while (!writer.hasWritten(entries)) {
                BackgroundJob.check(cancelled);
                LockSupport.parkNanos(POLL_NANOS);
            }
            AtomicLong left = new AtomicLong(entries);
            try (TraceWriter copy = TraceWriter.create(scratchFile)) {
                TraceReader.read(writer.file(), cancelled, entry -> {
                    if (left.getAndDecrement() > 0) {
                        copy.add(entry);
                    }
                });
            }
            return scratchFile;
        }
    }

    /** The streamer's state at one moment, as a trace of one frame. */
    record Snapshot(List<TraceEntry> entries) implements TraceSource {
        static Snapshot take(Streamer streamer, Framing framing, double seconds) {
            List<TraceEntry> entries = new ArrayList<>();
            streamer.startRecording(entries::add, framing);
            streamer.stopRecording();
            StreamingStats stats = streamer.status().stats();
            entries.add(new TraceEntry.Frame(seconds));
            entries.add(new TraceEntry.Figures(
                    seconds,
                    stats.budget().poolBytes(),
                    stats.poolUsedBytes(),
                    stats.demandBytes(),
                    streamer.status().sharpness().map(SharpnessStats::percent).orElse(Double.NaN)));
            return new Snapshot(entries);
        }

        @Override
        public Optional<Path> name() {
            return Optional.empty();
        }

        @Override
        public Path stored(Path scratchFile, BooleanSupplier cancelled) throws TraceException {
            try (TraceWriter copy = TraceWriter.create(scratchFile)) {
                entries.forEach(copy::add);
            }
            return scratchFile;
        }
    }
}
