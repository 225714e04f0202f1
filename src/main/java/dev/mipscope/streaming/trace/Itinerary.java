package dev.mipscope.streaming.trace;

import java.util.List;

/**
 * Where the camera of a trace stood, and when it moved. A pool size is judged on the views and on the motion
 * separately, so that the result does not depend on how long the camera stood anywhere.
 *
 * @param views the distinct views, in the order of their first visit
 * @param visits the moments to judge, in the trace's order
 * @param legs the stretches of motion, in the trace's order
 */
public record Itinerary(List<Standpoint> views, List<Visit> visits, List<Leg> legs) {
    /** A camera that has not moved for this long is standing. Shorter pauses belong to the flight around them. */
    public static final double STANDING_SECONDS = 0.249;

    /**
     * A view at which the camera stood, or to which it was cut.
     *
     * @param camera a command that shows the view; empty if the host has none
     * @param seconds when it was first reached, from the start of the trace
     * @param counted whether its pixels were ever counted. If they were not, its sharpness is unknown
     */
    public record Standpoint(String camera, double seconds, boolean counted) {}

    /**
     * A moment at which streaming is to settle at a view. A view has several if the world changes while the camera
     * stands.
     *
     * @param entry the number, from 0, of the last entry that describes the moment
     * @param view an index into {@link Itinerary#views}
     * @param counted whether the latest measurement is of this view
     * @param isStop false for a later look at a view where the camera merely goes on standing
     */
    public record Visit(long entry, int view, boolean counted, boolean isStop) {}

    /** A stretch of unbroken motion, in the run's time. */
    public record Leg(double startSeconds, double endSeconds) {}

    public double motionSeconds() {
        return legs.stream()
                .mapToDouble(leg -> leg.endSeconds() - leg.startSeconds())
                .sum();
    }
}
