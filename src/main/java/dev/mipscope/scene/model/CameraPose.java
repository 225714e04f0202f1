package dev.mipscope.scene.model;

import static org.joml.Math.lerp;

import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A view in the form that the {@code Camera} command takes and prints: an eye, a point that it looks at, and a vertical
 * field of view. Y is up.
 */
public record CameraPose(Vector3fc eye, Vector3fc target, float fovYDegrees) {
    public static final float DEFAULT_FOV_Y_DEGREES = 60;

    /** This limit is well outside any scene, yet small enough that squared distances still fit a float. */
    public static final float MAX_COORDINATE = (float) 1e18;

    /** Copies the points. Throws IllegalArgumentException, with a message for the user, if they define no view. */
    public CameraPose {
        eye = new Vector3f(eye);
        target = new Vector3f(target);
        if (!eye.isFinite() || !target.isFinite()) {
            throw new IllegalArgumentException("the eye and the target must be finite");
        }
        if (Math.max(largest(eye), largest(target)) > MAX_COORDINATE) {
            throw new IllegalArgumentException("each coordinate must be from -1e18 to 1e18");
        }
        if (new Vector3d(target).sub(eye).lengthSquared() == 0) {
            throw new IllegalArgumentException("the eye and the target are the same point");
        }
        if (!(fovYDegrees > 0 && fovYDegrees < 180)) {
            throw new IllegalArgumentException("the field of view must be between 0 and 180 degrees");
        }
    }

    /**
     * Returns a view along a heading. Its target is {@code distance} away, or further where floats are too coarse for
     * that. The eye is clamped to half of {@link #MAX_COORDINATE}, so that no flight can pass the limit.
     */
    public static CameraPose heading(
            Vector3fc eye, double yawRadians, double pitchRadians, double distance, float fovYDegrees) {
        float half = MAX_COORDINATE / 2;
        Vector3f within = new Vector3f(eye).min(new Vector3f(half)).max(new Vector3f(-half));
        double reach = Math.min(half, Math.max(distance, new Vector3d(within).length() / 100));
        Vector3d target = direction(yawRadians, pitchRadians)
                .mul(Math.max(reach, Float.MIN_NORMAL))
                .add(within);
        return new CameraPose(within, new Vector3f(target), fovYDegrees);
    }

    private static float largest(Vector3fc point) {
        return Math.abs(point.get(point.maxComponent()));
    }

    public static Vector3d direction(double yawRadians, double pitchRadians) {
        double level = Math.cos(pitchRadians);
        return new Vector3d(level * Math.sin(yawRadians), Math.sin(pitchRadians), -level * Math.cos(yawRadians));
    }

    /**
     * Returns the yaw: 0 along -Z, and a quarter turn along +X. Straight up or down it is 0, so a pose is unambiguous.
     */
    public double yawRadians() {
        double x = (double) target.x() - eye.x();
        double z = (double) target.z() - eye.z();
        return x == 0 && z == 0 ? 0 : Math.atan2(x, -z);
    }

    /** Returns the pitch, which is positive when looking up. */
    public double pitchRadians() {
        double x = (double) target.x() - eye.x();
        double z = (double) target.z() - eye.z();
        return Math.atan2((double) target.y() - eye.y(), Math.sqrt(x * x + z * z));
    }

    public double distance() {
        return new Vector3d(target).sub(eye).length();
    }

    /**
     * Interpolates towards {@code end} with ease-in and ease-out, for a {@code progress} from 0 to 1. The heading turns
     * the short way round, so that it never flips when the eye passes through the target.
     */
    public CameraPose glideTo(CameraPose end, double progress) {
        return towards(end, progress <= 0 || progress >= 1 ? progress : progress * progress * (3 - 2 * progress));
    }

    /** Interpolates like {@link #glideTo}, but at constant speed. */
    public CameraPose towards(CameraPose end, double t) {
        if (t <= 0 || t >= 1) {
            return t <= 0 ? this : end;
        }
        double turn = Math.IEEEremainder(end.yawRadians() - yawRadians(), 2 * Math.PI);
        return heading(
                new Vector3f(new Vector3d(eye).lerp(new Vector3d(end.eye), t)),
                yawRadians() + turn * t,
                lerp(pitchRadians(), end.pitchRadians(), t),
                lerp(distance(), end.distance(), t),
                (float) lerp((double) fovYDegrees, end.fovYDegrees, t));
    }
}
