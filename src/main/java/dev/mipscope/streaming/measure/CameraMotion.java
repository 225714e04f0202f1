package dev.mipscope.streaming.measure;

import dev.mipscope.base.Scalars;
import dev.mipscope.base.Vec3;

/**
 * The difference between two {@link CameraState}s.
 *
 * @param turn the changes of yaw and of pitch in radians, as x and y
 * @param zoom the natural logarithm of the magnification
 */
record CameraMotion(Vec3 travel, Vec3 turn, double zoom) {
    CameraMotion times(double factor) {
        return new CameraMotion(travel.times(factor), turn.times(factor), zoom * factor);
    }

    /** Returns about how far this turn moves a line of sight of some pitch. Near the vertical, yaw hardly moves it. */
    double swingRadians(double pitchRadians) {
        return StrictMath.hypot(turn.x() * StrictMath.cos(pitchRadians), turn.y());
    }

    /**
     * Returns this motion with its travel, turn and zoom each limited to a multiple of how far the motion just before
     * it went the same way. That leaves nothing of a cut or of a reversal.
     */
    CameraMotion limitedBy(CameraMotion before, double multiple) {
        return new CameraMotion(
                travel.times(keptShare(travel.dot(before.travel), travel.dot(travel), multiple)),
                turn.times(keptShare(turn.dot(before.turn), turn.dot(turn), multiple)),
                zoom * keptShare(zoom * before.zoom, zoom * zoom, multiple));
    }

    /** Returns this motion with its turn and its zoom held to limits. */
    CameraMotion atMost(double turnRadians, double mostZoom) {
        return new CameraMotion(
                travel,
                turn.length() > turnRadians ? turn.times(turnRadians / turn.length()) : turn,
                Scalars.clamp(zoom, -mostZoom, mostZoom));
    }

    /** Returns the share of a vector to keep, given its dot products with the earlier vector and with itself. */
    private static double keptShare(double dotEarlier, double dotSelf, double multiple) {
        return dotEarlier <= 0 ? 0 : Math.min(1, multiple * dotEarlier / dotSelf);
    }
}
