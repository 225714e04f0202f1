package dev.mipscope.streaming.measure;

import dev.mipscope.base.Scalars;
import dev.mipscope.base.Vec3;
import dev.mipscope.streaming.journal.Viewpoint;

/**
 * A camera as a position, two angles and a zoom, which can each be extrapolated in time.
 *
 * @param up the world's vertical, of length 1
 * @param yawRadians the heading round {@code up}, from an axis that depends on {@code up} alone
 * @param pixelsPerUnit as in {@link Viewpoint}, which makes it the measure of zoom
 */
public record CameraState(
        Vec3 eye, Vec3 up, double yawRadians, double pitchRadians, double pixelsPerUnit, int heightPixels) {
    /** A line of sight stops short of the vertical, where a look-at matrix has no heading. */
    private static final double MOST_PITCH_RADIANS = Math.toRadians(89);

    // An extrapolated zoom must leave a field of view that a projection can have.
    private static final double LEAST_FOV_RADIANS = 1e-6;
    private static final double MOST_FOV_RADIANS = Math.toRadians(179);

    /** Returns the camera of a view that looks along a direction. Neither direction may be zero. */
    public static CameraState of(Viewpoint view, int heightPixels, Vec3 forward, Vec3 worldUp) {
        Vec3 up = worldUp.normalized();
        Vec3 north = north(up);
        double northwards = forward.dot(north);
        double eastwards = forward.dot(north.cross(up));
        return new CameraState(
                new Vec3(view.x(), view.y(), view.z()),
                up,
                StrictMath.atan2(eastwards, northwards),
                StrictMath.atan2(forward.dot(up), StrictMath.hypot(northwards, eastwards)),
                view.pixelsPerUnit(),
                heightPixels);
    }

    /** Returns the tangent of half the vertical field of view. */
    double halfHeight() {
        return heightPixels / (2 * pixelsPerUnit);
    }

    public Vec3 forward() {
        double pitch = Scalars.clamp(pitchRadians, -MOST_PITCH_RADIANS, MOST_PITCH_RADIANS);
        Vec3 north = north(up);
        Vec3 level =
                north.times(StrictMath.cos(yawRadians)).plus(north.cross(up).times(StrictMath.sin(yawRadians)));
        return level.times(StrictMath.cos(pitch)).plus(up.times(StrictMath.sin(pitch)));
    }

    SampleCamera sampleCamera() {
        double fovY = 2 * StrictMath.atan(halfHeight());
        return new SampleCamera(eye, forward(), up, Scalars.clamp(fovY, LEAST_FOV_RADIANS, MOST_FOV_RADIANS));
    }

    /** Returns the motion from an earlier state to this one, turning the short way round. */
    CameraMotion since(CameraState earlier) {
        return new CameraMotion(
                eye.minus(earlier.eye),
                new Vec3(
                        Math.IEEEremainder(yawRadians - earlier.yawRadians, 2 * Math.PI),
                        pitchRadians - earlier.pitchRadians,
                        0),
                StrictMath.log(pixelsPerUnit / earlier.pixelsPerUnit));
    }

    CameraState after(CameraMotion motion) {
        return new CameraState(
                withinFloats(eye.plus(motion.travel())),
                up,
                yawRadians + motion.turn().x(),
                pitchRadians + motion.turn().y(),
                pixelsPerUnit * StrictMath.exp(motion.zoom()),
                heightPixels);
    }

    /** Clamps a point, so that an eye near the largest float is not extrapolated to infinity. */
    private static Vec3 withinFloats(Vec3 point) {
        return new Vec3(withinFloats(point.x()), withinFloats(point.y()), withinFloats(point.z()));
    }

    private static double withinFloats(double coordinate) {
        return Scalars.clamp(coordinate, -Float.MAX_VALUE, Float.MAX_VALUE);
    }

    /** Returns a horizontal axis, from which yaw is counted. */
    private static Vec3 north(Vec3 up) {
        return up.cross(Math.abs(up.x()) < 0.5 ? new Vec3(1, 0, 0) : new Vec3(0, 0, 1))
                .normalized();
    }
}
