package dev.mipscope.streaming.measure;

import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Prediction;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the predicted cameras that are sampled, and journals their counts. Samples alternate between the camera that
 * looks along the predicted line of sight and the next camera of the <em>ring</em>: four cameras at the predicted eye
 * that together see the whole horizon.
 */
final class PredictedSamples {
    private static final double INTERVAL_SECONDS = Timers.TENTH_SECOND / 2;

    /** A sample draws all the geometry in its view, so slow frames must not each have one. */
    private static final int INTERVAL_FRAMES = 3;

    /** After this many samples, every camera has been drawn. */
    private static final int SAMPLES_PER_ROUND = 2 * Prediction.RING_CAMERAS;

    /** The predicted eye comes to rest within this time after the player's eye does. */
    private static final double SETTLING_SECONDS = 0.15;

    /** The most overdue samples that one call of {@link #catchUp} draws. */
    private static final int MOST_CAUGHT_UP = 4;

    /** A zoomed camera is apt to zoom out before it turns, so the ring's demand is magnified by at most this factor. */
    private static final double MOST_RING_MAGNIFICATION = 2;

    /**
     * One camera to sample.
     *
     * @param number the camera's number, as in {@link Prediction}
     * @param magnification how much more detail the true camera would need than {@code view} shows
     */
    private record PredictedCamera(int number, SampleCamera view, float magnification) {}

    private final Clock clock;
    private final Consumer<JournalEntry> journal;

    /** The cameras from which the planner holds a count. */
    private final BitSet counted = new BitSet();

    private @Nullable CameraSampler sampler;
    private @Nullable PredictedCamera pending;
    private double startedSeconds = Double.NEGATIVE_INFINITY;
    private int framesToNext;
    private int placeInRound;
    private int samplesAtRest;

    PredictedSamples(Clock clock, Consumer<JournalEntry> journal) {
        this.clock = clock;
        this.journal = journal;
    }

    void setSampler(@Nullable CameraSampler newSampler) {
        sampler = newSampler;
    }

    /** Disregards the sample that is on its way, and begins again with the camera ahead. */
    void restart() {
        pending = null;
        counted.clear();
        placeInRound = 0;
        samplesAtRest = 0;
    }

    void beginFrame() {
        framesToNext = Math.max(0, framesToNext - 1);
        PixelCount count = sampler == null ? null : sampler.pollSample();
        if (count != null && pending != null) {
            send(pending, count);
        }
    }

    /**
     * Returns whether a sample is due. {@code changedSeconds} is when the camera last changed. Once it stands still,
     * only one more round of samples is drawn.
     */
    boolean isDue(double changedSeconds) {
        double now = clock.seconds();
        if (now - changedSeconds < SETTLING_SECONDS) {
            samplesAtRest = 0;
        }
        return sampler != null
                && !sampler.isSampling()
                && framesToNext == 0
                && now - startedSeconds >= INTERVAL_SECONDS
                && samplesAtRest < SAMPLES_PER_ROUND;
    }

    void start(CameraState present, CameraState ahead) {
        if (sampler != null) {
            PredictedCamera predicted = next(present, ahead, sampler.aspect());
            pending = predicted;
            sampler.startSample(predicted.view());
            if (!sampler.isSampling() && counted.get(predicted.number())) {
                // No sample could be drawn, so an empty count is sent. That camera's last count would otherwise go on
                // making demand, however far the eye went.
                counted.clear(predicted.number());
                journal(predicted, new Measurement(false, List.of()));
            }
        }
    }

    /** Blocks for the samples that were due since the last one, if the sampler can draw between frames. */
    void catchUp(CameraState present, CameraState ahead) {
        int owed = (int) Math.min(MOST_CAUGHT_UP, (clock.seconds() - startedSeconds) / INTERVAL_SECONDS);
        for (int i = 0; i < owed && sampler != null; i++) {
            PredictedCamera predicted = cameraAt(placeInRound, present, ahead, sampler.aspect());
            PixelCount count = sampler.sampleNow(predicted.view());
            if (count == null) {
                return;
            }
            send(next(present, ahead, sampler.aspect()), count);
        }
    }

    private PredictedCamera next(CameraState present, CameraState ahead, double aspect) {
        PredictedCamera predicted = cameraAt(placeInRound, present, ahead, aspect);
        placeInRound = (placeInRound + 1) % SAMPLES_PER_ROUND;
        samplesAtRest++;
        startedSeconds = clock.seconds();
        framesToNext = INTERVAL_FRAMES;
        return predicted;
    }

    private static PredictedCamera cameraAt(int placeInRound, CameraState present, CameraState ahead, double aspect) {
        if (placeInRound % 2 == 0) {
            return new PredictedCamera(Prediction.AHEAD_CAMERA, ahead.sampleCamera(), 1);
        }
        // A camera of the ring is widened until it spans its quarter of the horizon.
        double pixelsPerUnit = Math.min(ahead.pixelsPerUnit(), aspect * ahead.heightPixels() / 2);
        int quarter = placeInRound / 2;
        CameraState ring = new CameraState(
                ahead.eye(),
                ahead.up(),
                quarter * Math.PI / 2,
                present.pitchRadians(),
                pixelsPerUnit,
                ahead.heightPixels());
        double magnification = Math.min(MOST_RING_MAGNIFICATION, ahead.pixelsPerUnit() / pixelsPerUnit);
        return new PredictedCamera(1 + quarter, ring.sampleCamera(), (float) magnification);
    }

    private void send(PredictedCamera predicted, PixelCount count) {
        pending = null;
        counted.set(predicted.number());
        journal(predicted, new CountConverter(count, predicted.magnification()).measurement());
    }

    private void journal(PredictedCamera predicted, Measurement count) {
        journal.accept(new JournalEntry.PredictionCounted(
                predicted.number(), predicted.view().forward(), count));
    }
}
