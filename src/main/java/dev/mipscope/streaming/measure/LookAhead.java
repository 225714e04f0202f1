package dev.mipscope.streaming.measure;

import dev.mipscope.base.Vec3;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells the planner where a moving camera is going, ten times a second, and has {@link PredictedSamples} count what it
 * will see there. It starts when the camera travels, turns or zooms by more than a tremble, and ends at a camera cut or
 * once the camera has stood still for a while.
 */
final class LookAhead {
    /** The camera is predicted this far ahead. At 60 frames a second, a mip is planned, read and faded in by then. */
    private static final double LEAD_SECONDS = 0.6;

    /** Streaming a mip also takes about this many frames, so slow frames lengthen the lead, up to a limit. */
    private static final double LEAD_FRAMES = 16;

    private static final double LONGEST_LEAD_SECONDS = 1.5;

    /**
     * A camera that has stopped is likely to look round or go on, so prediction goes on for this long after its motion.
     */
    private static final double REST_SECONDS = 2;

    /** The tangent of the angle to a wide picture's corner, over that of the angle to its top. */
    private static final double CORNER_OVER_TOP = 2;

    // A prediction has missed if, a little later, the camera looks this far from both the old and the predicted
    // heading.
    private static final double MISS_COSINE = StrictMath.cos(Math.toRadians(30));
    private static final double MISS_DELAY_SECONDS = 0.39;

    /** The time constant of the running mean that gives the miss rate. */
    private static final double MISS_MEMORY_SECONDS = 5;

    private static final double FIRST_MISS_RATE = 0.02;

    /** When a prediction was made, where the camera looked then, and where it was predicted to look. */
    private record PastPrediction(double seconds, Vec3 from, Vec3 to) {}

    final PredictedSamples samples;

    private final Clock clock;
    private final Consumer<JournalEntry> journal;
    private final CameraPredictor predictor = new CameraPredictor();
    private final ArrayDeque<PastPrediction> pastPredictions = new ArrayDeque<>();
    private @Nullable CameraState camera;
    private boolean enabled;
    private boolean active;
    private double leadSeconds = LEAD_SECONDS;
    private double movedSeconds;
    private double predictedSeconds = Double.NEGATIVE_INFINITY;

    /** The share of recent predictions after which the camera turned somewhere else, from 0 to 1. */
    private double missRate = FIRST_MISS_RATE;

    LookAhead(Clock clock, Consumer<JournalEntry> journal) {
        this.clock = clock;
        this.journal = journal;
        samples = new PredictedSamples(clock, journal);
    }

    void setEnabled(boolean enable) {
        enabled = enable;
        if (!enable) {
            cut();
        }
    }

    void setCamera(@Nullable CameraState state) {
        camera = state;
        if (state == null) {
            cut();
        }
    }

    @Nullable
    CameraState camera() {
        return camera;
    }

    void cut() {
        predictor.cut();
        end();
    }

    /**
     * Takes a frame's camera, and journals a prediction if one is due.
     *
     * @param detailDistance the world's scale, which tells travelling from swaying; 0 if it is unknown
     * @param followsFrameRate whether slow frames make the prediction reach further ahead
     */
    void update(double detailDistance, boolean followsFrameRate) {
        CameraState present = camera;
        if (!enabled || present == null) {
            return;
        }
        double now = clock.seconds();
        predictor.observe(present, now);
        double slowLead = Math.min(LONGEST_LEAD_SECONDS, LEAD_FRAMES * predictor.usualFrameSeconds());
        leadSeconds = followsFrameRate ? Math.max(LEAD_SECONDS, slowLead) : LEAD_SECONDS;
        if (now - predictedSeconds < Timers.TENTH_SECOND) {
            return;
        }
        boolean travels = predictor.travels(detailDistance);
        if (travels || predictor.turnsOrZooms()) {
            movedSeconds = now;
            active = true;
        } else if (now - movedSeconds > REST_SECONDS) {
            end();
        }
        if (active) {
            CameraState ahead = predictor.predict(leadSeconds);
            updateMissRate(present.forward(), now);
            pastPredictions.addLast(new PastPrediction(now, present.forward(), ahead.forward()));
            predictedSeconds = now;
            Vec3 travel = ahead.eye().minus(present.eye());
            Vec3 course = travels && travel.length() > 0 ? travel.normalized() : Vec3.ZERO;
            journal.accept(new JournalEntry.Predicted(prediction(ahead, course)));
        }
    }

    /** Starts a sample from a predicted camera if one is due, unless this frame has sampled the player's own view. */
    void beforeDrawing(boolean frameHasSample) {
        if (active && camera != null && !frameHasSample && samples.isDue(predictor.changedSeconds())) {
            samples.start(camera, predictor.predict(leadSeconds));
        }
    }

    /** Blocks for the samples that a fast machine would have drawn since the last one. */
    void catchUp() {
        if (active && camera != null) {
            samples.catchUp(camera, predictor.predict(leadSeconds));
        }
    }

    private Prediction prediction(CameraState ahead, Vec3 course) {
        Vec3 eye = ahead.eye();
        return new Prediction(
                new Viewpoint(
                        Viewpoint.AHEAD, (float) eye.x(), (float) eye.y(), (float) eye.z(), ahead.pixelsPerUnit(), 1),
                ahead.forward(),
                StrictMath.atan(CORNER_OVER_TOP * ahead.halfHeight()),
                course,
                (float) missRate);
    }

    /** Judges the latest prediction that is old enough, and moves the miss rate towards 1 if it missed, or else 0. */
    private void updateMissRate(Vec3 forward, double now) {
        PastPrediction past = null;
        while (!pastPredictions.isEmpty() && now - pastPredictions.getFirst().seconds() >= MISS_DELAY_SECONDS) {
            past = pastPredictions.removeFirst();
        }
        if (past != null) {
            boolean missed = Math.max(forward.dot(past.from()), forward.dot(past.to())) < MISS_COSINE;
            missRate += ((missed ? 1 : 0) - missRate) * Math.min(1, (now - predictedSeconds) / MISS_MEMORY_SECONDS);
        }
    }

    private void end() {
        if (active) {
            active = false;
            pastPredictions.clear();
            samples.restart();
            journal.accept(new JournalEntry.PredictionEnded());
        }
    }
}
