package dev.mipscope.app;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first scene on another thread while the settings load and the device opens. Its warnings and its failure
 * are held until {@link #take} is called, so that what is printed does not depend on which thread is faster.
 */
final class EarlyRead implements AutoCloseable {
    private static final long TICK_MILLIS = 50;
    /** A run that fails early waits this long for the reader, so that the JVM does not exit during a native decode. */
    private static final long MOST_CLOSING_MILLIS = 1000;

    private final Path file;
    private final List<String> heldWarnings = new ArrayList<>();

    /** The reading task, or null after {@link #take}. Its result is large, and this object lives as long as the run. */
    private @Nullable FutureTask<ModelDraft> read;

    private final Thread thread;
    private Consumer<String> sink = heldWarnings::add;

    EarlyRead(Path file) {
        this.file = file;
        read = new FutureTask<>(() -> SceneLoader.read(file, warning -> sink.accept(warning)));
        thread = DaemonThreads.create("mipscope-scene", read);
        thread.start();
    }

    Path file() {
        return file;
    }

    /** Waits for the scene to be read, running {@code whileBlocked} now and then, and passes on the held warnings. */
    ModelDraft take(Consumer<String> warnings, Runnable whileBlocked) throws SceneException, InterruptedException {
        for (thread.join(TICK_MILLIS); thread.isAlive(); thread.join(TICK_MILLIS)) {
            whileBlocked.run();
        }
        heldWarnings.forEach(warnings);
        sink = warnings;
        FutureTask<ModelDraft> done = Objects.requireNonNull(read, "the draft has been taken");
        read = null;
        try {
            return done.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SceneException refusal) {
                throw refusal;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join(MOST_CLOSING_MILLIS);
    }
}
