package dev.mipscope.app.survey;

import dev.mipscope.base.Scalars;
import dev.mipscope.scene.model.CameraPose;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * A survey's route that stays on a recorded flight. It looks all round from places along the flight, and its walks are
 * pieces of the flight.
 */
final class FlightRoute implements SurveyRoute {
    private final List<List<CameraPose>> places = new ArrayList<>();
    private final List<List<CameraPose>> walks;
    private final int stride;

    /**
     * Chooses the places and walks.
     *
     * @param stretches the flight's poses, a tenth of a second apart, in one list for each part between camera cuts
     * @param scale a length that is small for the scene, which decides how poses are rounded
     * @param density a factor on the number of places and walks
     */
    FlightRoute(List<List<CameraPose>> stretches, double scale, double density, Random random) {
        List<CameraPose> poses =
                stretches.stream().flatMap(List::stream).distinct().toList();
        int wanted = (int) Math.ceil(LEAST_PLACES * density);
        stride = Scalars.clamp(poses.size() / wanted, 1, 1 + SPARES);
        // A flight too short to have spare places has all of its poses visited.
        int placeCount = stride == 1 ? poses.size() : wanted * stride;
        for (CameraPose pose : evenly(poses, placeCount)) {
            List<CameraPose> views = SurveyPoses.allRound(
                    new Vector3d(pose.eye()), pose.yawRadians(), pose.fovYDegrees(), scale, random);
            views.set(0, pose);
            places.add(views);
        }
        walks = walksAlong(stretches, SurveyRoute.walkCount(density));
    }

    /**
     * Returns the whole flight if it is no longer than {@code walkCount} walks together, and otherwise that many
     * pieces, spread evenly over it.
     */
    private static List<List<CameraPose>> walksAlong(List<List<CameraPose>> stretches, int walkCount) {
        List<List<CameraPose>> moving =
                stretches.stream().filter(stretch -> stretch.size() > 1).toList();
        if (moving.stream().mapToInt(List::size).sum() <= walkCount * WALK_VIEWS) {
            return moving;
        }
        List<List<CameraPose>> pieces = new ArrayList<>();
        for (List<CameraPose> stretch : moving) {
            for (int first = 0; first + 1 < stretch.size(); first += WALK_VIEWS) {
                pieces.add(stretch.subList(first, Math.min(stretch.size(), first + WALK_VIEWS)));
            }
        }
        return evenly(pieces, walkCount);
    }

    @Override
    public String method() {
        return "along a recorded flight";
    }

    @Override
    public List<List<CameraPose>> places() {
        return places;
    }

    @Override
    public int stride() {
        return stride;
    }

    @Override
    public List<List<CameraPose>> walks() {
        return walks;
    }

    /** Returns at most {@code most} of a list's elements, at even intervals. */
    private static <T> List<T> evenly(List<T> all, int most) {
        int count = Math.min(most, all.size());
        return IntStream.range(0, count)
                .mapToObj(i -> all.get((int) ((i + 0.5) * all.size() / count)))
                .toList();
    }
}
