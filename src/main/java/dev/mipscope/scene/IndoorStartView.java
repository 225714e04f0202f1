package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;

/**
 * Finds a building's start view: inside, at eye height, along the longest open view. Rays from a grid of places decide
 * whether the scene is a building. Only front faces count as floors, walls and ceilings, because the inside of a solid
 * object shows back faces.
 */
public final class IndoorStartView {
    /** The number of places that are probed along each horizontal side of the scene's bounds. */
    private static final int GRID = 5;

    /** The number of evenly spaced horizontal directions in which rays are cast from a place. */
    private static final int HEADINGS = 24;

    /** A scene is a building if at least this share of the grid is roofed, and this share is walled in. */
    private static final double MIN_SHARE_OF_PLACES = 1.0 / 3;

    /** A place is walled in if at least this share of its horizontal rays hit a front face. */
    private static final double MIN_SHARE_OF_WALLS = 0.75;

    private static final double EYE_HEIGHT_METRES = 1.7;
    private static final double MIN_HEADROOM_METRES = 2;
    private static final double MAX_HEADROOM_METRES = 50;
    private static final Vector3d UP = new Vector3d(0, 1, 0);
    private static final Vector3d DOWN = new Vector3d(0, -1, 0);

    /** A spot on a floor. Its headroom is infinite under the open sky. */
    private record Place(Vector3d floor, double headroom) {}

    /**
     * A horizontal view from a place.
     *
     * @param heading the index of its direction, below {@code HEADINGS}
     * @param depthAhead the distance to the wall in front of the eye, or 0 if there is none
     * @param depthBehind the distance to the wall behind the eye, or 0 if there is none
     */
    private record CandidateView(
            Vector3d eye, double eyeHeight, int heading, double depthAhead, double depthBehind, double score) {
        /** Returns the pose, moved back a little to show more of the room. */
        CameraPose pose() {
            double yaw = yawRadians(heading);
            Vector3d back = CameraPose.direction(yaw, 0).mul(-depthBehind / 3).add(eye);
            return CameraPose.heading(new Vector3f(back), yaw, 0, depthAhead, CameraPose.DEFAULT_FOV_Y_DEGREES);
        }
    }

    private IndoorStartView() {}

    /** Returns the view, or empty if the scene is not mostly enclosed. */
    static Optional<CameraPose> find(List<SceneObject> objects, Bounds bounds) {
        return bestView(objects, bounds).map(CandidateView::pose);
    }

    /** Returns the eye height that suits a building's rooms, or empty if the scene is not mostly enclosed. */
    public static OptionalDouble eyeHeightIn(List<SceneObject> objects, Bounds bounds) {
        return bestView(objects, bounds).stream()
                .mapToDouble(CandidateView::eyeHeight)
                .findFirst();
    }

    private static Optional<CandidateView> bestView(List<SceneObject> objects, Bounds bounds) {
        List<Place> places = places(objects, bounds);
        double[] headrooms = places.stream()
                .mapToDouble(Place::headroom)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        if (!isEnough(headrooms.length)) {
            return Optional.empty();
        }
        double eyeHeight = eyeHeight(headrooms[headrooms.length / 2]);
        List<CandidateView> candidates = places.stream()
                .filter(place -> place.headroom() > eyeHeight)
                .flatMap(place -> candidate(objects, place, eyeHeight).stream())
                .toList();
        if (!isEnough(candidates.size())) {
            return Optional.empty();
        }
        return candidates.stream()
                .filter(candidate -> candidate.score() > 0)
                .max(Comparator.comparingDouble(CandidateView::score));
    }

    private static boolean isEnough(int places) {
        return places >= GRID * GRID * MIN_SHARE_OF_PLACES;
    }

    /** Returns a person's eye height if the headroom is believable in metres, and otherwise a share of the headroom. */
    private static double eyeHeight(double headroom) {
        return headroom >= MIN_HEADROOM_METRES && headroom <= MAX_HEADROOM_METRES ? EYE_HEIGHT_METRES : headroom * 0.4;
    }

    private static List<Place> places(List<SceneObject> objects, Bounds bounds) {
        Vector3f size = Boxes.size(bounds);
        List<Place> places = new ArrayList<>();
        for (int row = 0; row < GRID; row++) {
            for (int column = 0; column < GRID; column++) {
                // A quarter of the way up is above the foundations and, in most buildings, below the first ceiling.
                Vector3d probe = new Vector3d((column + 0.5) / GRID, 0.25, (row + 0.5) / GRID)
                        .mul(size)
                        .add(Boxes.min(bounds));
                Ray.Intersection floor = new Ray(probe, DOWN).nearest(objects);
                if (floor.isFront()) {
                    Ray.Intersection ceiling = new Ray(probe, UP).nearest(objects);
                    if (ceiling.isFront() || !ceiling.isHit()) {
                        places.add(new Place(probe.sub(0, floor.distance(), 0), floor.distance() + ceiling.distance()));
                    }
                }
            }
        }
        return places;
    }

    /** Returns the best view from a place, or empty if it is not walled in. */
    private static Optional<CandidateView> candidate(List<SceneObject> objects, Place place, double eyeHeight) {
        Vector3d eye = new Vector3d(place.floor()).add(0, eyeHeight, 0);
        List<Ray.Intersection> ring = IntStream.range(0, HEADINGS)
                .mapToObj(heading -> new Ray(eye, CameraPose.direction(yawRadians(heading), 0)).nearest(objects))
                .toList();
        if (ring.stream().filter(Ray.Intersection::isFront).count() < HEADINGS * MIN_SHARE_OF_WALLS) {
            return Optional.empty();
        }
        // Seeing many objects scores higher than a bare shaft or the gap in a double wall, however long.
        long variety = ring.stream()
                .filter(Ray.Intersection::isFront)
                .map(Ray.Intersection::object)
                .distinct()
                .count();
        return IntStream.range(0, HEADINGS)
                .mapToObj(heading -> {
                    // Clearance on both sides favours the middle of a hall over its wall or a glimpse between pillars.
                    double sides = clearance(ring, heading, 1) * clearance(ring, heading, 2);
                    double score = variety * Math.cbrt(depth(ring, heading) * sides);
                    return new CandidateView(
                            eye, eyeHeight, heading, depth(ring, heading), depth(ring, heading + HEADINGS / 2), score);
                })
                .max(Comparator.comparingDouble(CandidateView::score));
    }

    private static double clearance(List<Ray.Intersection> ring, int heading, int offset) {
        return Math.min(depth(ring, heading - offset), depth(ring, heading + offset));
    }

    private static double depth(List<Ray.Intersection> ring, int heading) {
        Ray.Intersection wall = ring.get(Math.floorMod(heading, HEADINGS));
        return wall.isFront() ? wall.distance() : 0;
    }

    private static double yawRadians(int heading) {
        return 2 * Math.PI * heading / HEADINGS;
    }
}
