package dev.mipscope.app.survey;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3fc;

/**
 * Chooses which of a survey's spare (optional) places to visit, by importance sampling. It takes more of them where the
 * places already visited nearby need very different amounts of texture memory. Each place is then weighted by the
 * inverse of the sampling density round it, so the extra visits refine the figures without biasing them.
 */
final class PlaceDensity {
    private static final int NEIGHBOURS = 4;

    /** About this many spare places are visited for each place that always is. */
    private static final double EXTRA_SHARE = 0.4;

    /** For each place, the chance that a spare place there is visited. */
    private final double[] chances;

    private final int stride;

    /**
     * Works out each place's chance from the visits so far.
     *
     * @param eyes the position of every place, of which each {@code stride}-th has been visited
     * @param needs for each visited place in turn, the most bytes of the pool that any of its views needs
     */
    PlaceDensity(List<Vector3fc> eyes, int stride, double[] needs) {
        this.stride = stride;
        double[] changes = IntStream.range(0, eyes.size())
                .mapToDouble(place -> stride == 1 ? 0 : changeAround(place, eyes, needs))
                .toArray();
        double total = DoubleStream.of(changes).sum() * (stride - 1) / stride;
        chances = DoubleStream.of(changes)
                .map(change -> total == 0 ? 0 : Math.min(1, change * EXTRA_SHARE * needs.length / total))
                .toArray();
    }

    /** Returns the spare places to visit. One is taken each time the running sum of chances passes a whole number. */
    List<Integer> extras(Random random) {
        List<Integer> extras = new ArrayList<>();
        double due = random.nextDouble();
        for (int place = 0; place < chances.length; place++) {
            due += place % stride == 0 ? 0 : chances[place];
            if (due >= 1) {
                due--;
                extras.add(place);
            }
        }
        return extras;
    }

    double weightOf(int place) {
        return 1 / (1 + (stride - 1) * chances[place]);
    }

    /**
     * Returns how much the needs round a place differ: their spread times the greatest, since a difference among small
     * needs decides nothing. A place is left out of its own neighbours, because a place that happened to need much
     * would otherwise lower its own weight.
     */
    private double changeAround(int place, List<Vector3fc> eyes, double[] needs) {
        int[] nearest = new int[NEIGHBOURS];
        float[] distances = new float[NEIGHBOURS];
        Arrays.fill(distances, Float.POSITIVE_INFINITY);
        for (int visited = 0; visited < needs.length; visited++) {
            float distance = eyes.get(visited * stride).distanceSquared(eyes.get(place));
            int farthest = 0;
            for (int i = 1; i < NEIGHBOURS; i++) {
                if (distances[i] > distances[farthest]) {
                    farthest = i;
                }
            }
            if (visited * stride != place && distance < distances[farthest]) {
                distances[farthest] = distance;
                nearest[farthest] = visited;
            }
        }
        DoubleSummaryStatistics around =
                IntStream.of(nearest).mapToDouble(visited -> needs[visited]).summaryStatistics();
        return (around.getMax() - around.getMin()) * around.getMax();
    }
}
