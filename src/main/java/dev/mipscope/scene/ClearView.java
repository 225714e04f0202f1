package dev.mipscope.scene;

import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/**
 * Finds a view of some objects that nothing blocks. It tries views of points that are spread over their surfaces, from
 * several distances, and casts a coarse grid of rays through each. The same objects always give the same view.
 */
public final class ClearView {
    private static final int MAX_OBJECTS = 4;
    private static final int POINTS_PER_OBJECT = 8;

    /** How many distances each point is viewed from. Each is 2.5 times nearer than the one before. */
    private static final int DISTANCES = 4;

    private static final int GRID_COLUMNS = 7;
    private static final int GRID_ROWS = 5;

    /** A view scores no higher once the objects cover this share of it, so that it still shows their surroundings. */
    private static final double MAX_USEFUL_COVERAGE = 0.25;

    /**
     * The sine of the steepest angle from which a floor or a ceiling is viewed. A view straight down is disorienting.
     */
    private static final double STEEPEST_SINE = 0.75;

    private record Point(Vector3dc position, Vector3dc normal) {}

    private record Candidate(CameraPose pose, double score) {}

    private final Set<SceneObject> targets;
    private final List<SceneObject> obstacles;
    private final List<Candidate> candidates = new ArrayList<>();

    private ClearView(Set<SceneObject> targets, List<SceneObject> obstacles) {
        this.targets = targets;
        this.obstacles = obstacles;
    }

    /**
     * Returns the best view that has one of the objects under its crosshair, or empty if there is none, as when they
     * are buried in other geometry or are only lines and points.
     */
    public static Optional<CameraPose> find(World world, List<SceneObject> objects, Picker.Alphas alphas) {
        Set<SceneObject> targets = new HashSet<>(objects);
        List<Candidate> candidates = new ArrayList<>();
        objects.stream()
                .filter(object -> object.mesh().topology() == Mesh.Topology.TRIANGLES)
                .sorted(Comparator.comparingDouble(object -> -radius(object)))
                .limit(MAX_OBJECTS)
                .forEach(object -> {
                    ClearView search = new ClearView(targets, obstaclesNear(world, object, targets));
                    search.tryViewsOf(object);
                    candidates.addAll(search.candidates);
                });
        return candidates.stream()
                .sorted(Comparator.comparingDouble(candidate -> -candidate.score()))
                .map(Candidate::pose)
                .filter(pose ->
                        pickCenter(world, pose, alphas).stream().anyMatch(hit -> targets.contains(hit.object())))
                .findFirst();
    }

    /** Returns a view of the objects' bounds from the front, whatever lies in the way. */
    public static CameraPose framing(List<SceneObject> objects) {
        return OutdoorStartView.framing(
                Boxes.union(objects.stream().map(SceneObject::bounds).toList()));
    }

    /** Returns what lies under the crosshair of a view, nearest first. */
    public static List<Picker.Hit> pickCenter(World world, CameraPose pose, Picker.Alphas alphas) {
        // This is the centre of a nominal 1280 x 720 viewport, whose size only affects the mip that alpha is read from.
        return Picker.pick(world, new Camera(pose, world.bounds()), 640, 360, 1280, 720, alphas);
    }

    private static List<SceneObject> obstaclesNear(World world, SceneObject object, Set<SceneObject> targets) {
        Vector3f center = Boxes.center(object.bounds());
        double reach = radius(object) + framingDistance(object);
        return world.objects().stream()
                .filter(each -> targets.contains(each) || !each.material().isSeeThrough())
                .filter(each -> !each.isSky() && Boxes.distance(each.bounds(), center) <= reach)
                .toList();
    }

    private static double radius(SceneObject object) {
        return Boxes.size(object.bounds()).length() / 2.0;
    }

    private static double framingDistance(SceneObject object) {
        return radius(object) / Math.tan(Math.toRadians(CameraPose.DEFAULT_FOV_Y_DEGREES / 2));
    }

    private void tryViewsOf(SceneObject object) {
        Vector3d center = new Vector3d(Boxes.center(object.bounds()));
        double fullDistance = framingDistance(object);
        for (Point point : pointsOn(object)) {
            Vector3d toEye = lessSteep(point.normal());
            tryView(center, toEye, fullDistance, /* weight= */ 1.1);
            Vector3d lifted =
                    new Vector3d(point.normal()).mul(fullDistance * 1e-4).add(point.position());
            double freeDistance = new Ray(lifted, toEye).nearest(obstacles).distance();
            double distance = Math.min(fullDistance, 0.8 * freeDistance);
            for (int step = 0; step < DISTANCES; step++, distance /= 2.5) {
                // Of two views that the objects cover equally, the farther one shows more, so it weighs a little more.
                tryView(point.position(), toEye, distance, Math.pow(distance / fullDistance, 0.1));
            }
        }
    }

    /**
     * Scores a view by how much of it shows the objects, and how little is blocked by back faces or by things close by.
     */
    private void tryView(Vector3dc target, Vector3dc toEye, double distance, double weight) {
        Vector3f eye = new Vector3f(new Vector3d(toEye).mul(distance).add(target));
        if (!eye.isFinite() || eye.equals(new Vector3f(target))) {
            return;
        }
        CameraPose pose = new CameraPose(eye, new Vector3f(target), CameraPose.DEFAULT_FOV_Y_DEGREES);
        Camera camera = new Camera(pose, Boxes.of(eye, eye));
        int shown = 0;
        int blocked = 0;
        for (int cell = 0; cell < GRID_COLUMNS * GRID_ROWS; cell++) {
            int row = cell / GRID_COLUMNS;
            Ray.Intersection hit = PixelRays.of(
                            new Vector3d(eye), camera, cell % GRID_COLUMNS + 0.5, row + 0.5, GRID_COLUMNS, GRID_ROWS)
                    .center()
                    .nearest(obstacles);
            SceneObject object = hit.object();
            if (object == null) {
                continue;
            }
            boolean fromBehind = !hit.isFront() && !object.material().doubleSided();
            if (fromBehind || (hit.distance() < distance / 2 && !targets.contains(object))) {
                blocked++;
            } else if (targets.contains(object)) {
                shown++;
            }
        }
        double cells = GRID_COLUMNS * GRID_ROWS;
        candidates.add(new Candidate(
                pose,
                weight * Math.min(MAX_USEFUL_COVERAGE, (shown + 0.1) / cells) * Math.pow(1 - blocked / cells, 2)));
    }

    /** Returns the direction from a surface to the eye: its normal, tilted if it is steeper than the limit. */
    private static Vector3d lessSteep(Vector3dc normal) {
        if (Math.abs(normal.y()) <= STEEPEST_SINE) {
            return new Vector3d(normal);
        }
        Vector3d level = new Vector3d(normal.x(), 0, normal.z());
        Vector3d heading = level.length() > 1e-3 ? level : new Vector3d(0, 0, 1);
        return heading.normalize(Math.sqrt(1 - STEEPEST_SINE * STEEPEST_SINE))
                .add(0, Math.copySign(STEEPEST_SINE, normal.y()), 0);
    }

    /**
     * Returns the centres of triangles that are spread evenly over the object's area. A two-sided object gets each
     * point twice, once for each side.
     */
    private static List<Point> pointsOn(SceneObject object) {
        int triangles = object.mesh().indices().length / 3;
        double area = IntStream.range(0, triangles)
                .mapToDouble(
                        triangle -> object.triangle(3 * triangle).areaNormal().length())
                .sum();
        List<Point> points = new ArrayList<>();
        double areaSoFar = 0;
        int taken = 0;
        for (int triangle = 0; triangle < triangles && area > 0; triangle++) {
            SceneObject.Triangle corners = object.triangle(3 * triangle);
            areaSoFar += corners.areaNormal().length();
            int due = (int) (areaSoFar / area * POINTS_PER_OBJECT + 0.5);
            if (due > taken) {
                taken = due;
                points.add(new Point(corners.center(), corners.areaNormal().normalize()));
            }
        }
        if (object.material().doubleSided()) {
            for (Point point : List.copyOf(points)) {
                points.add(new Point(point.position(), point.normal().negate(new Vector3d())));
            }
        }
        return points;
    }
}
