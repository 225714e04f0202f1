package dev.mipscope.diagnostics.trace;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.streaming.trace.TraceException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/**
 * Runs a command's long work on a thread of its own. Frames go on meanwhile, except on a fixed-step clock, where the
 * number of frames that the work happened to take would change the run's results.
 */
public final class BackgroundJob implements Pending {
    private static final long POLL_MILLIS = 50;

    public interface Work {
        /** Does the work. Once {@code cancelled} is true, it should soon throw a {@link CancellationException}. */
        Result run(BooleanSupplier cancelled) throws TraceException, CommandException;
    }

    /**
     * Is asked again and again, while the job runs, whether the frame should go on blocking for it. Each call also does
     * the work that must not stop while the frame is blocked.
     */
    public interface Waiter {
        boolean keepsWaiting();
    }

    private final FutureTask<Result> task;
    private final Thread thread;
    private final Waiter waiter;
    private volatile boolean cancelled;

    private BackgroundJob(Work work, Waiter waiter) {
        this.waiter = waiter;
        task = new FutureTask<>(() -> work.run(() -> cancelled));
        thread = DaemonThreads.create("mipscope-job", task);
    }

    public static BackgroundJob start(Work work, Waiter waiter) {
        BackgroundJob job = new BackgroundJob(work, waiter);
        job.thread.start();
        return job;
    }

    /** Throws {@link CancellationException} if the work has been cancelled. */
    public static void check(BooleanSupplier cancelled) {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    @Override
    public Optional<Result> poll() throws CommandException {
        for (long millis = 0; ; millis = POLL_MILLIS) {
            try {
                return Optional.of(task.get(millis, TimeUnit.MILLISECONDS));
            } catch (TimeoutException e) {
                if (!waiter.keepsWaiting()) {
                    return Optional.empty();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Optional.empty();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof TraceException || e.getCause() instanceof CommandException) {
                    throw new CommandException(String.valueOf(e.getCause().getMessage()));
                }
                throw new IllegalStateException(e.getCause());
            }
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
    }

    boolean hasEnded() {
        return !thread.isAlive();
    }

    /** Cancels the work, and waits until its threads have ended and its temporary files are gone. */
    void end() {
        cancel();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
