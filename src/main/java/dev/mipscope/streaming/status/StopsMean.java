package dev.mipscope.streaming.status;

import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The mean of a figure over the views at which streaming settled. It stands in for a mean over time where no frame was
 * shown, as in a script of cuts.
 */
public final class StopsMean {
    private @Nullable Object lastView;
    private double earlierSum;
    private double last;
    private int stops;

    /** A figure for the same view as the last takes its place. NaN is left out. */
    public void add(Object view, double figure) {
        if (Double.isNaN(figure)) {
            return;
        }
        if (!view.equals(lastView)) {
            earlierSum += last;
            stops++;
        }
        lastView = view;
        last = figure;
    }

    public OptionalDouble mean() {
        return stops == 0 ? OptionalDouble.empty() : OptionalDouble.of((earlierSum + last) / stops);
    }
}
