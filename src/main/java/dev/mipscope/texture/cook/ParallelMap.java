package dev.mipscope.texture.cook;

import dev.mipscope.base.DaemonThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Maps a list in parallel on every core, while the calling thread waits and reports progress. */
public final class ParallelMap {
    private ParallelMap() {}

    /** Returns the results in the inputs' order. {@code finished} receives the count so far, on the calling thread. */
    public static <I, R> List<R> map(List<I> inputs, Function<I, R> work, IntConsumer finished) {
        ExecutorService threads = Executors.newFixedThreadPool(
                Runtime.getRuntime().availableProcessors(), DaemonThreads.factory("mipscope-cook"));
        try {
            CompletionService<R> completions = new ExecutorCompletionService<>(threads);
            List<Future<R>> futures = inputs.stream()
                    .map(input -> completions.submit(() -> work.apply(input)))
                    .toList();
            for (int done = 1; done <= futures.size(); done++) {
                completions.take().get();
                finished.accept(done);
            }
            List<R> results = new ArrayList<>();
            for (Future<R> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Cooking was interrupted.");
        } catch (ExecutionException e) {
            throw new IllegalStateException("Cooking failed: " + e.getCause(), e);
        } finally {
            threads.shutdownNow();
        }
    }
}
