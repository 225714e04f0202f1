package dev.mipscope.streaming.replay;

import dev.mipscope.streaming.trace.Itinerary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How sharp one set of settings keeps the views of a trace, and the flight between them.
 *
 * @param views one for each view of the {@link Itinerary} that was counted, in its order
 * @param motionPercent the mean sharpness while the camera moved; NaN if no motion was counted
 * @param motionSeconds the time that {@code motionPercent} covers
 * @param poolPeakBytes the most storage that was ever held
 */
public record Judgement(List<SettledView> views, double motionPercent, double motionSeconds, long poolPeakBytes) {
    /**
     * A view once streaming has settled there. Each figure is that of its worst visit.
     *
     * @param sourcePercent as {@code percent}, but a mip that the settings withhold counts as missing
     */
    public record SettledView(Itinerary.Standpoint view, double percent, double sourcePercent) {
        /** Returns the lower of each figure of two visits to this view. */
        SettledView worse(SettledView other) {
            return new SettledView(
                    view, Math.min(percent, other.percent), Math.min(sourcePercent, other.sourcePercent));
        }
    }

    /** Returns the first of the least sharp views, or nothing if no view was counted. */
    public Optional<SettledView> worstView() {
        return views.stream().min(Comparator.comparingDouble(SettledView::percent));
    }

    /** Returns the sharpness of the least sharp view, or NaN if no view was counted. */
    public double worstViewPercent() {
        return worstView().map(SettledView::percent).orElse(Double.NaN);
    }

    /** Returns the least sharpness of any view against the sources, or NaN if no view was counted. */
    public double worstViewSourcePercent() {
        return views.stream().mapToDouble(SettledView::sourcePercent).min().orElse(Double.NaN);
    }

    /** Returns whether no pixel was counted, at a view or in motion. */
    public boolean isUnknown() {
        return views.isEmpty() && !hasMotion();
    }

    /** Returns whether any pixels were counted while the camera moved. */
    public boolean hasMotion() {
        return !Double.isNaN(motionPercent);
    }

    /** Returns whether every counted view, and the motion, reaches a sharpness. It is false if nothing was counted. */
    public boolean reaches(double percent) {
        return !isUnknown() && !(worstViewPercent() < percent) && !(motionPercent < percent);
    }

    /**
     * As {@link #reaches}, but where even an unlimited pool falls short, at a view or in motion, it is enough to come
     * within one percentage point of that pool's sharpness. Both judgements must be of the same trace.
     */
    public boolean approaches(double percent, Judgement unlimited) {
        for (int i = 0; i < views.size(); i++) {
            if (views.get(i).percent() < goal(percent, unlimited.views.get(i).percent())) {
                return false;
            }
        }
        return !isUnknown() && !(motionPercent < goal(percent, unlimited.motionPercent));
    }

    /**
     * Returns the sharpness to aim for: {@code percent} if an unlimited pool reaches it, and otherwise one percentage
     * point below what an unlimited pool reaches.
     */
    public static double goal(double percent, double unlimitedPercent) {
        return unlimitedPercent >= percent ? percent : unlimitedPercent - 1;
    }
}
