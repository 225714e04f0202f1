package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import dev.mipscope.diagnostics.survey.WalkPricer;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A survey's route that circles a lone object. It looks from every side, from where the object just fits in the picture
 * down to half that distance.
 */
final class OrbitRoute implements SurveyRoute {
    private static final double GOLDEN_ANGLE_RADIANS = Math.PI * (3 - Math.sqrt(5));
    private static final double TURN_RADIANS_PER_SECOND = Math.toRadians(36);
    private static final double MOST_WALK_PITCH_RADIANS = Math.toRadians(45);

    /**
     * The nearest and farthest distances from the centre, in radii of the bounding sphere. From two radii, that sphere
     * just fills a field of view of 60 degrees.
     */
    private static final double NEAREST_RADII = 1.1;

    private static final double FARTHEST_RADII = 2.2;

    private final Vector3dc center;
    private final double radius;
    private final List<List<CameraPose>> places = new ArrayList<>();
    private final List<List<CameraPose>> walks = new ArrayList<>();

    OrbitRoute(Bounds bounds, double density, Random random) {
        center = new Vector3d(Boxes.center(bounds));
        double halfDiagonal = new Vector3d(Boxes.size(bounds)).length() / 2;
        radius = halfDiagonal > 0 ? halfDiagonal : 1;
        // The places lie on a Fibonacci spiral, which covers a sphere evenly.
        int count = (int) Math.ceil(LEAST_PLACES * density) * stride();
        for (int i = 0; i < count; i++) {
            double pitch = Math.asin(2 * (i + 0.5) / count - 1);
            places.add(
                    List.of(pose(i * GOLDEN_ANGLE_RADIANS, pitch, random.nextDouble(NEAREST_RADII, FARTHEST_RADII))));
        }
        for (int walk = 0; walk < SurveyRoute.walkCount(density / 2); walk++) {
            double yaw = random.nextDouble(2 * Math.PI);
            double pitch = random.nextDouble(-MOST_WALK_PITCH_RADIANS, 0);
            double from = random.nextDouble(NEAREST_RADII, FARTHEST_RADII);
            double to = random.nextDouble(NEAREST_RADII, FARTHEST_RADII);
            walks.add(IntStream.range(0, WALK_VIEWS)
                    .mapToObj(step -> pose(
                            yaw + step * WalkPricer.STEP_SECONDS * TURN_RADIANS_PER_SECOND,
                            pitch,
                            from + (to - from) * step / WALK_VIEWS))
                    .toList());
        }
    }

    @Override
    public String method() {
        return "circling the object";
    }

    @Override
    public List<List<CameraPose>> places() {
        return places;
    }

    @Override
    public List<List<CameraPose>> walks() {
        return walks;
    }

    private CameraPose pose(double yawRadians, double pitchRadians, double radii) {
        Vector3d eye = CameraPose.direction(yawRadians, pitchRadians)
                .mul(-radii * radius)
                .add(center);
        return SurveyPoses.towards(eye, center, radius / 10);
    }
}
