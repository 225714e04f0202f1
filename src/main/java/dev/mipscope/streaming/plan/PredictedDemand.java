package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.JournalEntry.PredictionCounted;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latest prediction, the latest count from each predicted camera, and how much a predicted pixel counts compared
 * with one on screen.
 */
final class PredictedDemand {
    /**
     * The weight of the camera ahead. A load that starts now helps that picture more than the present one, which will
     * be gone by the time the load ends.
     */
    private static final double AHEAD_WEIGHT = 2;

    // The ring of four cameras round the predicted eye insures against a sudden turn, so its weight rises with the rate
    // of missed predictions.
    private static final double LEAST_RING_WEIGHT = 1.0 / 16;
    private static final double RING_WEIGHT_PER_MISS_RATE = 6;

    // A small turn is likelier than a large one, and a player who looks aside soon looks back along the course. So a
    // ring camera's weight doubles this many times if it points along the line of sight, or along the course, and
    // halves as many times if it points the opposite way.
    private static final double FACING_DOUBLINGS = 1;
    private static final double COURSE_DOUBLINGS = 1.5;

    /** The pixels that a predicted camera would see, and how many true pixels each is worth. */
    record WeightedCount(Measurement measurement, double weight) {}

    /** Where the camera is going, or null while it rests. */
    @Nullable
    Prediction prediction;

    private final @Nullable PredictionCounted[] counts = new PredictionCounted[Prediction.CAMERAS];

    void counted(PredictionCounted count) {
        counts[count.camera()] = count;
    }

    void forgetCounts() {
        Arrays.fill(counts, null);
    }

    void end() {
        prediction = null;
        forgetCounts();
    }

    boolean isTravelling() {
        return prediction != null && prediction.travels();
    }

    /** Returns the predicted cameras' counts with their weights, or none while the camera rests. */
    List<WeightedCount> weightedCounts() {
        List<WeightedCount> weighted = new ArrayList<>();
        for (PredictionCounted count : counts) {
            if (count != null && prediction != null) {
                weighted.add(new WeightedCount(count.measurement(), weight(count, prediction)));
            }
        }
        return weighted;
    }

    private static double weight(PredictionCounted count, Prediction prediction) {
        if (count.camera() == Prediction.AHEAD_CAMERA) {
            return AHEAD_WEIGHT;
        }
        double doublings = FACING_DOUBLINGS * count.forward().dot(prediction.forward())
                + COURSE_DOUBLINGS * count.forward().dot(prediction.course());
        return Math.min(1, LEAST_RING_WEIGHT + RING_WEIGHT_PER_MISS_RATE * prediction.missRate())
                * StrictMath.pow(2, doublings);
    }
}
