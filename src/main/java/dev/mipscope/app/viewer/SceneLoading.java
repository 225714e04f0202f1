package dev.mipscope.app.viewer;

import dev.mipscope.config.Settings;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.Output;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.runtime.LoadedImages;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.streaming.measure.MeasurementIntake;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a command pending, and later commands waiting, while a scene's file is read, and while its first view streams
 * in. Frames go on meanwhile, except on a fixed step, where the work is done at once so that the run repeats.
 */
public final class SceneLoading {
    /**
     * The second half of a command, which runs on the frame thread once the file is read. It may stay pending for more
     * frames.
     */
    public interface Continuation {
        Pending resume(ModelDraft draft) throws CommandException;
    }

    /** A new view is drawn, measured and planned for within this many frames, and only then are its loads known. */
    private static final int FRAMES_TO_MEASURE = 4;

    private final Engine engine;
    private final Screen screen;
    private final FrameClock frames;

    SceneLoading(Engine engine, Screen screen, FrameClock frames) {
        this.engine = engine;
        this.screen = screen;
        this.frames = frames;
    }

    /** Reads a scene's file and cooks its images, and then goes on with the command. */
    public Pending read(Path file, Continuation then) throws CommandException {
        Output output = screen.console().output();
        if (frames.isFixedStep()) {
            return then.resume(SceneAction.inCommand(() -> SceneLoader.read(file, output::warning)));
        }
        return new PendingRead(BackgroundRead.ofScene(file, engine.images(), output, screen.notices()), then);
    }

    /**
     * Blocks while the first view streams in. A window in real time counts only a sample of the pixels, as two counts
     * of every pixel cost more than a frame.
     */
    public void streamInFirstView() {
        MeasurementIntake measuring = engine.streamer().measuring();
        measuring.setSampleSuffices(screen.hasWindow() && !frames.isFixedStep());
        try {
            engine.streamInAtLoad();
        } finally {
            measuring.setSampleSuffices(false);
        }
    }

    /**
     * Keeps a command pending while the first view streams in, for up to LoadMapTimeLimit, and then gives its result.
     */
    public Pending afterStreamingIn(Result result) {
        if (frames.isFixedStep()) {
            streamInFirstView();
            return () -> Optional.of(result);
        }
        engine.streamer().loadTails();
        double deadline = frames.seconds() + engine.config().get(Settings.LOAD_MAP_TIME_LIMIT);
        long firstFrame = frames.frame();
        return () -> {
            if (frames.seconds() < deadline) {
                if (frames.frame() < firstFrame + FRAMES_TO_MEASURE
                        || engine.streamer().status().stats().pendingRequests() > 0) {
                    return Optional.empty();
                }
                // Nearly everything is in by now, so this is short.
                engine.streamer().settle(deadline - frames.seconds(), screen.console()::quitRequested);
            }
            return Optional.of(result);
        };
    }

    private final class PendingRead implements Pending {
        private final BackgroundRead<BackgroundRead.Scene> read;
        private final Continuation then;
        private @Nullable Pending resumed;

        PendingRead(BackgroundRead<BackgroundRead.Scene> read, Continuation then) {
            this.read = read;
            this.then = then;
        }

        @Override
        public Optional<Result> poll() throws CommandException {
            if (resumed == null) {
                Optional<BackgroundRead.Scene> scene = SceneAction.inCommand(read::poll);
                if (scene.isEmpty()) {
                    return Optional.empty();
                }
                try (LoadedImages.Scope offered =
                        engine.images().offer(scene.get().images())) {
                    resumed = then.resume(scene.get().draft());
                }
            }
            return resumed.poll();
        }

        @Override
        public void cancel() {
            read.cancel();
            if (resumed != null) {
                resumed.cancel();
            }
        }
    }
}
