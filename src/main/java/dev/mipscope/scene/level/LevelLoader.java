package dev.mipscope.scene.level;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.DaemonThreads;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Loads levels' files without holding up the frame thread, which owns this object. One worker thread reads the files in
 * turn. The worker touches nothing but the files, so nothing has to wait for a cancelled load.
 */
final class LevelLoader implements AutoCloseable {
    /** A load under way. */
    interface Job {
        /** Returns the model once it is ready. The job is over when this returns a model or throws. */
        Optional<Model> poll() throws SceneException;

        /** Whether the worker has yet to finish with the file. */
        default boolean isReading() {
            return false;
        }

        /** Waits for the worker, and returns the textures that are to come; none if the file is faulty. */
        default List<TextureRequest> awaitRequests() {
            return List.of();
        }

        /** Makes the first poll after the file has been read cook the textures on the calling thread. */
        default void finishAtNextPoll() {}

        /** Abandons the load. Textures that still arrive are freed. */
        default void cancel() {}
    }

    private final Mipscope mipscope;
    private final Consumer<String> warnings;

    private final ExecutorService worker = Executors.newSingleThreadExecutor(DaemonThreads.factory("mipscope-level"));

    LevelLoader(Mipscope mipscope, Consumer<String> warnings) {
        this.mipscope = mipscope;
        this.warnings = warnings;
    }

    /**
     * Starts a load. {@code naming} may rename the textures and objects of the draft that is read. A synchronous load
     * does all of its work in its first poll.
     */
    Job start(Path file, UnaryOperator<ModelDraft> naming, boolean synchronous) {
        return synchronous
                ? () -> Optional.of(
                        naming.apply(SceneLoader.read(file, warnings)).load(mipscope))
                : new BackgroundJob(file, naming);
    }

    @Override
    public void close() {
        worker.shutdownNow();
    }

    private final class BackgroundJob implements Job {
        private final Path file;
        private final Queue<String> heldWarnings = new ConcurrentLinkedQueue<>();
        private final Future<ModelDraft> reading;
        private @Nullable CompletableFuture<List<StreamedTexture>> cooking;
        private boolean mustFinish;

        BackgroundJob(Path file, UnaryOperator<ModelDraft> naming) {
            this.file = file;
            reading = worker.submit(() -> naming.apply(SceneLoader.read(file, heldWarnings::add)));
        }

        @Override
        public boolean isReading() {
            return !reading.isDone();
        }

        @Override
        public List<TextureRequest> awaitRequests() {
            try {
                return result(reading).requests();
            } catch (SceneException e) {
                // The next poll reports the failure.
                return List.of();
            }
        }

        @Override
        public void finishAtNextPoll() {
            mustFinish = true;
        }

        @Override
        public Optional<Model> poll() throws SceneException {
            if (!reading.isDone()) {
                return Optional.empty();
            }
            while (!heldWarnings.isEmpty()) {
                warnings.accept(heldWarnings.remove());
            }
            ModelDraft draft = result(reading);
            if (mustFinish && (cooking == null || !cooking.isDone())) {
                cancel();
                return Optional.of(draft.load(mipscope));
            }
            if (cooking == null) {
                cooking = draft.loadTexturesInBackground(mipscope);
            }
            return cooking.isDone() ? Optional.of(draft.finisher().finish(result(cooking))) : Optional.empty();
        }

        @Override
        public void cancel() {
            reading.cancel(true);
            if (cooking != null) {
                // The future completes on the frame thread. If it fails, there is nothing to free.
                var unused = cooking.thenAccept(textures -> textures.forEach(StreamedTexture::close));
            }
        }

        private <T> T result(Future<T> done) throws SceneException {
            try {
                return done.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof UncheckedIOException unreadable && cooking != null) {
                    throw new SceneException(unreadable);
                }
                throw SceneException.of(file, e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new SceneException(file, "loading was interrupted", e);
            }
        }
    }
}
