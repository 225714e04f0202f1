package dev.mipscope.app.survey;

import dev.mipscope.scene.model.CameraPose;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/** Makes a survey's camera poses, with coordinates short enough to read and paste. */
final class SurveyPoses {
    private static final int HEADINGS = 4;
    private static final double MOST_GLANCE_RADIANS = Math.toRadians(25);
    private static final double LEAST_STEEP_RADIANS = Math.toRadians(45);
    private static final double MOST_STEEP_RADIANS = Math.toRadians(85);

    private SurveyPoses() {}

    /**
     * Returns the views from one place: four round the horizon, each a little up or down, which at 16:9 leave no gap,
     * and one steeply up or down.
     *
     * @param scale a length that is small for the scene, such as a metre
     */
    static List<CameraPose> allRound(
            Vector3dc eye, double firstYawRadians, float fovYDegrees, double scale, Random random) {
        List<CameraPose> poses = new ArrayList<>();
        for (int heading = 0; heading < HEADINGS; heading++) {
            double yaw = firstYawRadians + 2 * Math.PI * heading / HEADINGS;
            double pitch = random.nextDouble(-MOST_GLANCE_RADIANS, MOST_GLANCE_RADIANS);
            poses.add(along(eye, CameraPose.direction(yaw, pitch), fovYDegrees, scale));
        }
        double steep = random.nextDouble(LEAST_STEEP_RADIANS, MOST_STEEP_RADIANS) * (random.nextBoolean() ? 1 : -1);
        poses.add(along(eye, CameraPose.direction(random.nextDouble(2 * Math.PI), steep), fovYDegrees, scale));
        return poses;
    }

    static CameraPose towards(Vector3dc eye, Vector3dc target, double scale) {
        return along(eye, new Vector3d(target).sub(eye).normalize(), CameraPose.DEFAULT_FOV_Y_DEGREES, scale);
    }

    /**
     * Returns the view along a direction. Its coordinates are rounded to a power of ten, of at most a fiftieth of
     * {@code scale}.
     */
    static CameraPose along(Vector3dc eye, Vector3dc direction, float fovYDegrees, double scale) {
        double grid = Math.pow(10, Math.floor(Math.log10(scale / 50)));
        // Far from the origin, a near target would be lost in the rounding of floats.
        double reach = Math.max(10 * scale, eye.length() / 100);
        return new CameraPose(rounded(eye, grid), rounded(new Vector3d(eye).fma(reach, direction), grid), fovYDegrees);
    }

    private static Vector3f rounded(Vector3dc point, double grid) {
        return new Vector3f(new Vector3d(point).div(grid).round().mul(grid));
    }
}
