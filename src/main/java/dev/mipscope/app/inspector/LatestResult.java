package dev.mipscope.app.inspector;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the result of work that is too slow for one frame, and whose input changes from frame to frame. A worker takes
 * one input at a time, and those that were asked for meanwhile are skipped. Owned by the frame thread.
 */
final class LatestResult<I, R> {
    interface Work<I, R> {
        R run(I input) throws IOException;
    }

    /** {@code result} is null if the work failed, and {@code fault} then says why. */
    record Done<I, R>(I input, @Nullable R result, String fault) {}

    private final Executor worker;
    private final Work<I, R> work;
    private @Nullable CompletableFuture<Done<I, R>> running;
    private @Nullable Done<I, R> done;

    LatestResult(Executor worker, Work<I, R> work) {
        this.worker = worker;
        this.work = work;
    }

    /**
     * Starts the work for an input if the worker is free, and returns the latest result. That may be for an earlier
     * input, or null at first, unless the call {@code waits}.
     */
    @Nullable
    Done<I, R> request(I input, boolean waits) {
        while (true) {
            if (running != null && (waits || running.isDone())) {
                done = running.join();
                running = null;
            }
            if (running != null || (done != null && done.input().equals(input))) {
                return done;
            }
            running = CompletableFuture.supplyAsync(() -> run(input), worker);
        }
    }

    private Done<I, R> run(I input) {
        try {
            return new Done<>(input, work.run(input), "");
        } catch (IOException | UncheckedIOException e) {
            return new Done<>(input, null, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return new Done<>(input, null, "the image is too large for the memory that is free");
        }
    }
}
