package dev.mipscope.runtime.load;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.base.DaemonThreads;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;

/** Cooks batches of images on a thread of its own, and hands them over to the frame thread in the order they came. */
public final class CookingQueue implements AutoCloseable {
    private record Batch(
            CompletableFuture<List<OpenedImage>> cooking,
            Function<List<OpenedImage>, List<StreamedTexture>> handOver,
            CompletableFuture<List<StreamedTexture>> result) {}

    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>();
    private final ExecutorService background =
            Executors.newSingleThreadExecutor(DaemonThreads.factory("mipscope-loader"));

    /**
     * Queues a batch, and returns the textures that {@code handOver} will make of it. The result is cancelled if the
     * queue is closed. Any thread may call this.
     */
    public synchronized CompletableFuture<List<StreamedTexture>> submit(
            Supplier<List<OpenedImage>> cook, Function<List<OpenedImage>, List<StreamedTexture>> handOver) {
        CompletableFuture<List<StreamedTexture>> result = new CompletableFuture<>();
        if (background.isShutdown()) {
            result.cancel(false);
        } else {
            batches.add(new Batch(CompletableFuture.supplyAsync(cook, background), handOver, result));
        }
        return result;
    }

    public boolean isEmpty() {
        return batches.isEmpty();
    }

    /**
     * Completes the results of the batches that are cooked. With {@code waits}, it blocks until all are. Only the frame
     * thread calls this.
     */
    public void handOver(boolean waits) {
        while (!batches.isEmpty() && (waits || batches.element().cooking().isDone())) {
            Batch batch = batches.remove();
            try {
                List<StreamedTexture> textures =
                        batch.handOver().apply(batch.cooking().join());
                // If the caller has cancelled the result, nobody else will close the textures.
                if (!batch.result().complete(textures)) {
                    textures.forEach(StreamedTexture::close);
                }
            } catch (CompletionException | UncheckedIOException e) {
                batch.result().completeExceptionally(e);
            } catch (RuntimeException | Error unexpected) {
                // The batch has left the queue, so nothing else would complete it. The exception is thrown on, because
                // nobody may be reading the result.
                batch.result().completeExceptionally(unexpected);
                throw unexpected;
            }
        }
    }

    @Override
    public synchronized void close() {
        background.shutdownNow();
        batches.forEach(batch -> batch.result().cancel(false));
        batches.clear();
    }
}
