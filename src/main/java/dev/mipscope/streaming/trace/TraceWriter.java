package dev.mipscope.streaming.trace;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.base.ExitHook;
import dev.mipscope.base.FileFaults;
import dev.mipscope.base.FileGuard;
import dev.mipscope.base.FileKind;
import dev.mipscope.base.OutputFile;
import dev.mipscope.base.Units;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a trace on a thread of its own, in chunks of about a second, so that a crash loses only the last chunk. A
 * signal that ends the JVM in good order loses nothing. One thread calls it, and waits only if the disk falls far
 * behind.
 */
public final class TraceWriter implements AutoCloseable {
    public static final FileKind KIND =
            FileKind.startingWith("a trace", new String(TraceFormat.magic(), StandardCharsets.US_ASCII));

    private static final long MOST_EXIT_MILLIS = 10_000;
    private static final int MOST_QUEUED = 1 << 16;
    private static final int CHUNK_BYTES = Units.MB;
    private static final long CHUNK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Path file;
    private final DataOutputStream out;
    private final BlockingQueue<TraceEntry> queue = new ArrayBlockingQueue<>(MOST_QUEUED);
    private final Thread thread = DaemonThreads.create("mipscope-trace", this::run);
    private final AtomicLong writtenEntries = new AtomicLong();
    private final ExitHook exitHook;
    private long addedEntries;
    private volatile @Nullable TraceException failure;

    private TraceWriter(Path file, DataOutputStream out) {
        this.file = file;
        this.out = out;
        exitHook = new ExitHook("mipscope-trace-exit", this::endAtExit);
    }

    /** Starts a trace in a scratch file, whose name no user chose. */
    public static TraceWriter create(Path scratch) throws TraceException {
        return create(new FileGuard().output(scratch, KIND));
    }

    public static TraceWriter create(OutputFile file) throws TraceException {
        DataOutputStream out;
        try {
            out = new DataOutputStream(file.open());
        } catch (IOException e) {
            throw new TraceException(String.valueOf(e.getMessage()), e);
        }
        TraceWriter writer = new TraceWriter(file.path(), out);
        writer.begin();
        return writer;
    }

    /**
     * Writes the header at once, because another command would be free to replace an empty file, and starts the thread.
     */
    private void begin() {
        try {
            out.write(TraceFormat.magic());
            out.writeInt(TraceFormat.VERSION);
        } catch (IOException e) {
            failure = cannotWrite(file, e);
        }
        thread.start();
    }

    public Path file() {
        return file;
    }

    public long addedEntries() {
        return addedEntries;
    }

    /** Returns whether that many entries are in the file, or the writer has ended. Any thread may ask. */
    public boolean hasWritten(long entries) {
        return writtenEntries.get() >= entries || !thread.isAlive();
    }

    public void add(TraceEntry entry) {
        addedEntries++;
        try {
            // A writer that has failed takes no more entries, so a full queue is not waited on for ever.
            boolean queued = false;
            while (!queued && thread.isAlive()) {
                queued = queue.offer(entry, 100, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the error that stopped the writing, if any. What was written before it can be read. */
    public Optional<TraceException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Ends the trace, and waits until all of it is in the file. */
    @Override
    public void close() throws TraceException {
        add(new TraceEntry.End());
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        TraceException fault = failure;
        if (fault != null) {
            throw fault;
        }
    }

    /** Ends the trace as the JVM exits. The frame thread may go on adding entries, which are dropped. */
    private void endAtExit() {
        try {
            if (queue.offer(new TraceEntry.End(), MOST_EXIT_MILLIS, TimeUnit.MILLISECONDS)) {
                thread.join(MOST_EXIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try (exitHook;
                out) {
            boolean more = failure == null;
            while (more) {
                more = writeChunk();
            }
        } catch (IOException e) {
            failure = cannotWrite(file, e);
        } catch (InterruptedException | RuntimeException e) {
            failure = new TraceException("Cannot write " + file + ": " + e + ".", e);
        }
    }

    /** Writes one chunk, and returns false if it was the last. */
    private boolean writeChunk() throws IOException, InterruptedException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        DataOutputStream entries = new DataOutputStream(plain);
        TraceEntry entry = queue.take();
        long endNanos = System.nanoTime() + CHUNK_NANOS;
        long count = 0;
        while (entry != null) {
            EntryCodec.write(entries, entry);
            count++;
            long leftNanos = endNanos - System.nanoTime();
            if (entry instanceof TraceEntry.End || plain.size() >= CHUNK_BYTES || leftNanos <= 0) {
                break;
            }
            entry = queue.poll(leftNanos, TimeUnit.NANOSECONDS);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream zlib = new DeflaterOutputStream(packed)) {
            plain.writeTo(zlib);
        }
        out.writeInt(packed.size());
        packed.writeTo(out);
        writtenEntries.addAndGet(count);
        return !(entry instanceof TraceEntry.End);
    }

    private static TraceException cannotWrite(Path file, IOException cause) {
        return new TraceException("Cannot write " + file + ": " + FileFaults.cause(cause) + ".", cause);
    }
}
