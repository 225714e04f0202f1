package dev.mipscope.streaming.journal;

import dev.mipscope.base.Vec3;

/**
 * Where a moving camera is expected to be shortly.
 *
 * @param eye the predicted eye, named {@link Viewpoint#AHEAD}. The main view's boost applies to it
 * @param forward the predicted line of sight, of length 1
 * @param halfAngleRadians the half angle of a cone round {@code forward} that holds the predicted picture
 * @param course the direction in which the eye travels, of length 1; zero if the camera only turns, zooms or sways
 * @param missRate the share of recent predictions after which the camera turned somewhere else, from 0 to 1
 */
public record Prediction(Viewpoint eye, Vec3 forward, double halfAngleRadians, Vec3 course, float missRate) {
    /** The index of the camera that looks along the predicted line of sight. */
    public static final int AHEAD_CAMERA = 0;

    /**
     * How many cameras form the <em>ring</em>, which covers a sudden turn. They are numbered from 1, and look out from
     * the predicted eye to the four points of the compass.
     */
    public static final int RING_CAMERAS = 4;

    public static final int CAMERAS = 1 + RING_CAMERAS;

    public Prediction {
        if (!(missRate >= 0 && missRate <= 1)) {
            throw new IllegalArgumentException("missRate=" + missRate);
        }
    }

    /** Returns whether the eye is on its way somewhere, so that what it has passed will not be needed again soon. */
    public boolean travels() {
        return course.length() > 0;
    }
}
