package dev.mipscope.diagnostics.trace;

import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A trace that is read many times. Its entries are kept after the first reading if the heap has room to spare, and are
 * otherwise decoded from the file each time. Any thread may use it.
 */
final class DecodedTrace {
    /**
     * Entries are kept only if the heap is at least this many times the size of the file. Decoded entries take some 20
     * times the room of their file, so they get about a fifth of the heap at most.
     */
    private static final int HEAP_BYTES_PER_FILE_BYTE = 100;

    private record Contents(List<TraceEntry> entries, TraceReader.Ending ending) {}

    private final Path file;
    private final BooleanSupplier cancelled;
    private volatile SoftReference<Contents> kept = new SoftReference<>(null);

    DecodedTrace(Path file, BooleanSupplier cancelled) {
        this.file = file;
        this.cancelled = cancelled;
    }

    /** Hands over every entry, and treats the consumer's exceptions as {@link TraceReader#read} does. */
    TraceReader.Ending read(Consumer<TraceEntry> consumer) throws TraceException {
        Contents contents = kept.get();
        if (contents != null) {
            repeat(contents.entries(), consumer);
            return contents.ending();
        }
        if (file.toFile().length() > Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_FILE_BYTE) {
            return TraceReader.read(file, cancelled, consumer);
        }
        // The reference is soft even while the list is being filled, because a file may decompress to far more than is
        // usual.
        SoftReference<List<TraceEntry>> collected = new SoftReference<>(new ArrayList<>());
        TraceReader.Ending ending = TraceReader.read(file, cancelled, consumer.andThen(entry -> {
            List<TraceEntry> soFar = collected.get();
            if (soFar != null) {
                soFar.add(entry);
            }
        }));
        List<TraceEntry> entries = collected.get();
        if (entries != null) {
            kept = new SoftReference<>(new Contents(entries, ending));
        }
        return ending;
    }

    private void repeat(List<TraceEntry> entries, Consumer<TraceEntry> consumer) throws TraceException {
        try {
            for (TraceEntry entry : entries) {
                BackgroundJob.check(cancelled);
                consumer.accept(entry);
            }
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw TraceException.malformed(file, e);
        }
    }
}
