package dev.mipscope.streaming.measure;

import java.util.ArrayDeque;
import java.util.Objects;

/**
 * Extrapolates a camera's recent motion. It works in seconds and in ratios, so that it suits any frame rate and a world
 * of any scale. Speed is taken over a <em>span</em>, which is a tenth of a second or one frame if that is longer.
 */
final class CameraPredictor {
    private static final double SPAN_SECONDS = 0.1;

    /**
     * The most that speed may multiply from one span to the next. A smooth start is three times as fast in its second
     * span as in its first, so anything beyond that is taken for a camera cut.
     */
    private static final double MOST_GAIN = 3;

    /**
     * A predicted turn is limited to this, because a fast turn soon ends, and the picture ahead should overlap the
     * present one.
     */
    private static final double MOST_TURN_RADIANS = Math.toRadians(60);

    /** A predicted zoom is limited to a factor of two. Zooms are natural logarithms of the magnification. */
    private static final double MOST_ZOOM = StrictMath.log(2);

    /** Whether a camera moves or merely trembles is judged over this many spans. */
    private static final int JUDGED_SPANS = 3;

    private static final double LEAST_TURN_RADIANS = Math.toRadians(4);
    private static final double LEAST_ZOOM = 0.05;

    /** An eye travels when it ends at least this share of its path's length from where it began. */
    private static final double LEAST_STRAIGHTNESS = 0.8;

    /** To count as travelling, the eye must also move this share of the distance to the nearest fine detail. */
    private static final double LEAST_TRAVEL = 0.04;

    /** A longer frame is a stall, which says nothing of the camera's speed. */
    private static final double LONGEST_FRAME_SECONDS = 2;

    private record Observation(double seconds, CameraState state) {}

    /** The recent states of the camera, newest first. It has stood still since the newest. */
    private final ArrayDeque<Observation> history = new ArrayDeque<>();

    private double nowSeconds;
    private double frameSeconds;
    private double usualFrameSeconds;

    /** Records the camera of a frame. It makes no garbage while the camera stands still. */
    void observe(CameraState state, double seconds) {
        Observation last = history.peekFirst();
        double lastFrameSeconds = nowSeconds;
        frameSeconds = seconds - nowSeconds;
        nowSeconds = seconds;
        // This is a running mean, in which one slow frame must not count for much.
        usualFrameSeconds += (Math.min(frameSeconds, 2 * usualFrameSeconds + SPAN_SECONDS) - usualFrameSeconds) / 4;
        if (last != null && last.state().equals(state)) {
            return;
        }
        if (last == null || frameSeconds > LONGEST_FRAME_SECONDS || !isComparable(last.state(), state)) {
            history.clear();
        } else if (last.seconds() < lastFrameSeconds) {
            history.addFirst(new Observation(lastFrameSeconds, last.state()));
        }
        history.addFirst(new Observation(seconds, state));
        // One observation from before the judged spans is kept, to interpolate from.
        Observation oldest = history.removeLast();
        while (!history.isEmpty() && history.getLast().seconds() <= seconds - JUDGED_SPANS * spanSeconds()) {
            oldest = history.removeLast();
        }
        history.addLast(oldest);
    }

    /** Forgets the motion so far. */
    void cut() {
        history.clear();
    }

    double usualFrameSeconds() {
        return usualFrameSeconds;
    }

    /** Returns when the camera last changed at all. A camera must have been observed since the last cut. */
    double changedSeconds() {
        return history.getFirst().seconds();
    }

    /** Returns whether the camera is exactly where it was a span ago. */
    private boolean stands() {
        return history.size() < 2 || history.getFirst().seconds() <= nowSeconds - spanSeconds();
    }

    /**
     * Returns whether the eye is going somewhere, and does not merely tremble, sway or jump. {@code detailDistance} is
     * the distance to the nearest fine detail, which gives the world's scale.
     */
    boolean travels(double detailDistance) {
        if (stands() || lastSpan().travel().length() == 0) {
            return false;
        }
        double path = 0;
        double longest = 0;
        for (int span = 0; span < JUDGED_SPANS; span++) {
            double length = spansAgo(span).since(spansAgo(span + 1)).travel().length();
            path += length;
            longest = Math.max(longest, length);
        }
        double least = Math.max(LEAST_STRAIGHTNESS * path, LEAST_TRAVEL * detailDistance);
        return judged().travel().length() >= least && longest < LEAST_STRAIGHTNESS * path;
    }

    /** Returns whether the camera turns or zooms by more than a tremble. */
    boolean turnsOrZooms() {
        if (stands()) {
            return false;
        }
        CameraMotion span = lastSpan().times(JUDGED_SPANS);
        CameraMotion judged = judged();
        double pitch = spansAgo(0).pitchRadians();
        return Math.min(span.swingRadians(pitch), judged.swingRadians(pitch)) > LEAST_TURN_RADIANS
                || Math.min(Math.abs(span.zoom()), Math.abs(judged.zoom())) > LEAST_ZOOM;
    }

    /** Returns the camera some seconds from now. A camera must have been observed since the last cut. */
    CameraState predict(double seconds) {
        return spansAgo(0).after(lastSpan().times(seconds / spanSeconds()).atMost(MOST_TURN_RADIANS, MOST_ZOOM));
    }

    private double spanSeconds() {
        return Math.max(SPAN_SECONDS, frameSeconds);
    }

    /** Returns the motion in the last span, without any part that looks like a cut. */
    private CameraMotion lastSpan() {
        CameraState between = spansAgo(1);
        return spansAgo(0).since(between).limitedBy(between.since(spansAgo(2)), MOST_GAIN);
    }

    private CameraMotion judged() {
        return spansAgo(0).since(spansAgo(JUDGED_SPANS));
    }

    /** Returns the camera's state some spans ago, interpolated between observations. */
    private CameraState spansAgo(int spans) {
        double seconds = nowSeconds - spans * spanSeconds();
        Observation later = null;
        for (Observation observation : history) {
            if (observation.seconds() <= seconds) {
                if (later == null) {
                    return observation.state();
                }
                double share = (seconds - observation.seconds()) / (later.seconds() - observation.seconds());
                return observation
                        .state()
                        .after(later.state().since(observation.state()).times(share));
            }
            later = observation;
        }
        return Objects.requireNonNull(later).state();
    }

    /** Returns false after a resize or a new up vector, which change a camera's state without any motion. */
    private static boolean isComparable(CameraState one, CameraState other) {
        return one.heightPixels() == other.heightPixels() && one.up().equals(other.up());
    }
}
