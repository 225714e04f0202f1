package dev.mipscope.app.survey;

import dev.mipscope.base.Scalars;
import dev.mipscope.diagnostics.survey.WalkPricer;
import dev.mipscope.scene.model.CameraPose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Makes walks from place to place. The camera keeps its speed, and turns its head to where it is going. */
final class WalkPlanner {
    private static final double METRES_PER_SECOND = 2.5;
    private static final double TURN_RADIANS_PER_SECOND = Math.toRadians(90);

    /** The walk heads for whichever of this many places it can get furthest towards. */
    private static final int GOALS = 6;

    private static final int MOST_STEPS_TO_A_GOAL = 20;

    private final CameraBody body;
    private final Predicate<Vector3dc> allowed;
    private final List<Vector3dc> places;
    private final Random random;

    WalkPlanner(CameraBody body, Predicate<Vector3dc> allowed, List<Vector3dc> places, Random random) {
        this.body = body;
        this.allowed = allowed;
        this.places = places;
        this.random = random;
    }

    /** Returns the views of one walk. It ends early if the camera is hemmed in. */
    List<CameraPose> from(Vector3dc start) {
        List<Vector3dc> eyes = eyesFrom(start);
        List<CameraPose> poses = new ArrayList<>();
        double yaw = 0;
        double mostTurn = TURN_RADIANS_PER_SECOND * WalkPricer.STEP_SECONDS;
        for (int i = 0; i < Math.min(SurveyRoute.WALK_VIEWS, eyes.size() - 1); i++) {
            Vector3d ahead = new Vector3d(eyes.get(i + 1)).sub(eyes.get(i));
            double turn = Math.IEEEremainder(Math.atan2(ahead.x, -ahead.z) - yaw, 2 * Math.PI);
            yaw += i == 0 ? turn : Scalars.clamp(turn, -mostTurn, mostTurn);
            poses.add(SurveyPoses.along(
                    eyes.get(i), CameraPose.direction(yaw, 0), CameraPose.DEFAULT_FOV_Y_DEGREES, body.units(1)));
        }
        return poses;
    }

    private List<Vector3dc> eyesFrom(Vector3dc start) {
        List<Vector3dc> eyes = new ArrayList<>(List.of(start));
        while (eyes.size() <= SurveyRoute.WALK_VIEWS) {
            Vector3dc eye = eyes.get(eyes.size() - 1);
            List<Vector3dc> longest = Stream.generate(() -> towards(eye, places.get(random.nextInt(places.size()))))
                    .limit(GOALS)
                    .max(Comparator.comparingInt(List::size))
                    .orElseThrow();
            if (longest.isEmpty()) {
                break;
            }
            eyes.addAll(longest);
        }
        return eyes;
    }

    /** Returns the eye after each step on the straight way to a goal, for as long as that way is free. */
    private List<Vector3dc> towards(Vector3dc from, Vector3dc goal) {
        Vector3d step = new Vector3d(goal).sub(from).mul(1, body.flies() ? 1 : 0, 1);
        double length = body.units(METRES_PER_SECOND * WalkPricer.STEP_SECONDS);
        int steps = (int) Math.min(MOST_STEPS_TO_A_GOAL, step.length() / length);
        step.normalize(length);
        List<Vector3dc> eyes = new ArrayList<>();
        for (Vector3dc eye = from; eyes.size() < steps; ) {
            Optional<Vector3d> next =
                    body.step(eye, step, body.units(CameraBody.RADIUS_METRES)).filter(allowed);
            if (next.isEmpty()) {
                break;
            }
            eye = next.get();
            eyes.add(eye);
        }
        return eyes;
    }
}
