package dev.mipscope.streaming.transfer;

import dev.mipscope.base.DaemonThreads;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The threads that read mips, in the order of request. There are two, and one more for each read that is found to be
 * slow, so that two stay free for the other reads. Owned by the frame thread.
 */
final class IoThreads implements AutoCloseable {
    private static final int USUAL_THREADS = 2;

    /** Slow reads are limited because each may be cooking an image again, which takes the processor from the frame. */
    static final int MOST_SLOW_READS = 8;

    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            USUAL_THREADS,
            USUAL_THREADS,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            DaemonThreads.factory("mipscope-io"));
    private final Semaphore finishedReads = new Semaphore(0);

    void start(Runnable read) {
        finishedReads.drainPermits();
        threads.execute(() -> {
            read.run();
            finishedReads.release();
        });
    }

    void setSlowReads(int count) {
        int size = USUAL_THREADS + Math.min(count, MOST_SLOW_READS);
        // The executor refuses a core size above its maximum, even for a moment.
        if (size > threads.getCorePoolSize()) {
            threads.setMaximumPoolSize(size);
            threads.setCorePoolSize(size);
        } else if (size < threads.getCorePoolSize()) {
            threads.setCorePoolSize(size);
            threads.setMaximumPoolSize(size);
        }
    }

    /**
     * Blocks until a condition holds or the time is over. The condition is tested after each read. An interrupt does
     * not end the wait, but stays set.
     */
    void await(BooleanSupplier condition, long limitNanos) {
        boolean interrupted = false;
        long startNanos = System.nanoTime();
        long leftNanos = limitNanos;
        while (leftNanos > 0 && !condition.getAsBoolean()) {
            try {
                if (finishedReads.tryAcquire(leftNanos, TimeUnit.NANOSECONDS)) {
                    finishedReads.drainPermits();
                }
            } catch (InterruptedException e) {
                interrupted = true;
            }
            leftNanos = limitNanos - (System.nanoTime() - startNanos);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
