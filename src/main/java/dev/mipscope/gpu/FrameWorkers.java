package dev.mipscope.gpu;

import dev.mipscope.base.DaemonThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the chunks of a task on the calling thread and some helper threads, each taking the next free chunk. A frame
 * does this several times, so unlike an executor it allocates nothing. Only one thread may call it at a time.
 */
public final class FrameWorkers {
    private final List<Thread> helpers = new ArrayList<>();
    private final AtomicInteger unclaimed = new AtomicInteger();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean closed;
    private volatile @Nullable Thread caller;
    private int threads = 1;

    // These are written before the chunks are published, and read only by a thread that has claimed a chunk.
    private @Nullable IntConsumer task;
    private int chunks;

    FrameWorkers() {}

    /** Returns the most threads that work at once, counting the caller. */
    public int threads() {
        return threads;
    }

    /** Runs every chunk to its end, and then rethrows the first failure. */
    public void run(int chunkCount, IntConsumer chunk) {
        caller = Thread.currentThread();
        task = chunk;
        chunks = chunkCount;
        unfinished.set(chunkCount);
        unclaimed.set(chunkCount);
        for (int i = 0; i < Math.min(threads, chunkCount) - 1; i++) {
            LockSupport.unpark(helper(i));
        }
        runChunks();
        boolean interrupted = false;
        while (unfinished.get() > 0) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        task = null;
        Throwable thrown = failure.getAndSet(null);
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        } else if (thrown instanceof Error error) {
            throw error;
        }
    }

    void setThreads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("threads=" + count);
        }
        threads = count;
    }

    void close() {
        closed = true;
        helpers.forEach(LockSupport::unpark);
    }

    private Thread helper(int number) {
        if (number == helpers.size()) {
            Thread helper = DaemonThreads.create("mipscope-record", this::help);
            helper.start();
            helpers.add(helper);
        }
        return helpers.get(number);
    }

    private void help() {
        while (!closed) {
            runChunks();
            LockSupport.park(this);
            // An uncleared interrupt would make every later park return at once.
            Thread.interrupted();
        }
    }

    private void runChunks() {
        for (int left = unclaimed.get(); left > 0; left = unclaimed.get()) {
            if (unclaimed.compareAndSet(left, left - 1)) {
                try {
                    Objects.requireNonNull(task).accept(chunks - left);
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                }
                if (unfinished.decrementAndGet() == 0 && !Thread.currentThread().equals(caller)) {
                    LockSupport.unpark(caller);
                }
            }
        }
    }
}
