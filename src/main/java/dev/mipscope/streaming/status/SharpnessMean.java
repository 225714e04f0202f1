package dev.mipscope.streaming.status;

import org.jspecify.annotations.Nullable;

/**
 * The mean of a sharpness percentage over the time that frames were shown. Where no frame was shown, as in a script of
 * camera cuts, it is the mean over the views at which streaming settled. A NaN percentage is unknown, and is left out.
 */
public final class SharpnessMean {
    private double percentSeconds;
    private double shownSeconds;
    private @Nullable Object lastView;
    private double earlierViewsSum;
    private double lastViewPercent;
    private int views;

    /** Counts a percentage that was on screen for some seconds. */
    public void addShown(double percent, double seconds) {
        if (!Double.isNaN(percent)) {
            percentSeconds += percent * seconds;
            shownSeconds += seconds;
        }
    }

    /** Counts a view at which streaming settled. If it equals the previous view, it replaces that view's percentage. */
    public void addSettled(Object view, double percent) {
        if (Double.isNaN(percent)) {
            return;
        }
        if (!view.equals(lastView)) {
            earlierViewsSum += lastViewPercent;
            views++;
        }
        lastView = view;
        lastViewPercent = percent;
    }

    public double shownSeconds() {
        return shownSeconds;
    }

    /** Returns the mean, or the fallback if nothing has been counted. */
    public double orElse(double fallback) {
        return including(Double.NaN, 0, fallback);
    }

    /** Returns the mean as if {@link #addShown} had been called with a sample that is still on screen. */
    public double including(double percent, double seconds, double fallback) {
        boolean known = !Double.isNaN(percent);
        double totalSeconds = shownSeconds + (known ? seconds : 0);
        if (totalSeconds == 0) {
            return views == 0 ? fallback : (earlierViewsSum + lastViewPercent) / views;
        }
        double mean = (percentSeconds + (known ? percent * seconds : 0)) / totalSeconds;
        // Rounding errors must not keep a picture that was always sharp from 100.
        return Math.rint(mean * 1e6) / 1e6;
    }
}
