package dev.mipscope.app.viewer;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.Notices;
import dev.mipscope.runtime.CookedImages;
import dev.mipscope.runtime.LoadedImages;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.texture.cook.CookProgress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Reads a scene's file and cooks its images on a thread of its own, while the window shows a notice that the file is
 * being read.
 */
final class BackgroundRead<T> {
    /** A scene that has been read and cooked, and that the frame thread has yet to add to the world. */
    record Scene(ModelDraft draft, CookedImages images) {}

    interface Job<T> {
        T run(CookProgress progress) throws SceneException;
    }

    private static final String COOKING = "Cooking textures";

    private final Path file;
    private final Output output;
    private final Notices notices;
    private final String topic;
    private final FutureTask<T> task;

    BackgroundRead(Path file, Output output, Notices notices, Job<T> job) {
        this.file = file;
        this.output = output;
        this.notices = notices;
        this.topic = "reading " + file;
        notices.setStanding(topic, Line.of("Reading ", Style.NAME.of(PathNames.name(file)), "…"));
        task = new FutureTask<>(() -> run(job));
        DaemonThreads.create("mipscope-scene", task).start();
    }

    static BackgroundRead<Scene> ofScene(Path file, LoadedImages images, Output output, Notices notices) {
        return new BackgroundRead<>(file, output, notices, progress -> {
            ModelDraft draft = SceneLoader.read(file, output::warning);
            return new Scene(draft, images.cook(draft.requests(), progress));
        });
    }

    Path file() {
        return file;
    }

    /** Returns what was read once it is ready. The read is over when this returns something or throws. */
    Optional<T> poll() throws SceneException {
        if (!task.isDone()) {
            return Optional.empty();
        }
        notices.setStanding(topic, Line.EMPTY);
        try {
            return Optional.of(task.get());
        } catch (ExecutionException e) {
            throw SceneException.of(file, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SceneException(file, "loading was interrupted", e);
        }
    }

    void cancel() {
        task.cancel(true);
        notices.setStanding(topic, Line.EMPTY);
    }

    private T run(Job<T> job) throws SceneException {
        try {
            return job.run((done, total) -> output.progress(COOKING, done, total));
        } catch (CancellationException e) {
            // A total of 0 takes the progress bar away.
            output.progress(COOKING, 0, 0);
            throw e;
        }
    }
}
