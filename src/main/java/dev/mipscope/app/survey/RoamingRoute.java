package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import dev.mipscope.base.Scalars;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.text.Formats;
import dev.mipscope.scene.SolidSurfaces;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/** A survey's route that walks on every floor that has head room, or flies to wherever the camera fits. */
final class RoamingRoute implements SurveyRoute {
    /** A larger scene gets a place for each square of this side, up to {@link #MOST_PLACES}. */
    private static final double SPACING_METRES = 6;

    private static final int MOST_PLACES = 600;

    /**
     * The trial that estimates the usable area starts with this many surface points. It takes more until the eye fits
     * at {@link #LEAST_TRIAL_SPOTS} of them.
     */
    private static final int TRIAL_POINTS = 200;

    private static final int LEAST_TRIAL_SPOTS = 20;
    private static final int MOST_POINTS = 1 << 20;

    /** A scene with less floor than this is a lone object, whatever its shape. */
    private static final double LEAST_GROUND_SQUARE_METRES = 4;

    /** A flat scene is open ground only if it has this much floor, because a table or a car is flat too. */
    private static final double LEAST_PLAIN_SQUARE_METRES = 25;

    /** A floor counts as being at a height if it is within this distance of it. */
    private static final double FLOOR_TOLERANCE_METRES = 0.1;

    /**
     * {@link #closeLook} tries this many points on the objects, and keeps the point that the camera gets nearest to.
     */
    private static final int CLOSE_LOOK_POINTS = 8;

    /** The distances from a point at which a close look is tried, in turn. */
    private static final double[] CLOSE_LOOK_METRES = {0.5, 1, 2, 4};

    /** If the camera fits at none of those distances, this many of the nearest places are tried. */
    private static final int CLOSE_LOOK_PLACES = 12;

    /** A position where the eye fits. */
    private record Spot(Vector3dc eye, boolean amongWalls) {}

    private final SurveyGeometry geometry;
    private final CameraBody body;
    private final Predicate<Vector3dc> allowed;
    private final SurveyScope scope;
    private final Runnable tick;
    private final Random random;
    private final SurfacePoints surfaces;
    private final List<Spot> spots;

    /** The area, in the scene's units, from which the camera's places were taken. */
    private double usableArea;

    /** {@code tick} runs often, and may throw to end the search. */
    RoamingRoute(SurveyGeometry geometry, SurveyScope scope, Runnable tick) throws CommandException {
        this.geometry = geometry;
        this.scope = scope;
        this.tick = tick;
        random = new Random(scope.seed());
        double eyeHeight = scope.eyeHeight().orElseGet(geometry::likelyEyeHeight);
        body = new CameraBody(
                new SolidSurfaces(geometry.objects()), eyeHeight, scope.movement() == SurveyScope.Movement.FLY);
        Predicate<Vector3dc> inBox = eye -> scope.box()
                .map(box -> Boxes.distance(box, new Vector3f(eye)) == 0)
                .orElse(true);
        Optional<Bounds> region = scope.box();
        if (scope.from().isPresent()) {
            ReachableSpace reachable =
                    new ReachableSpace(body, start(scope.from().get()), limits(), tick);
            allowed = inBox.and(reachable::contains);
            region = Optional.of(reachable.bounds());
        } else {
            allowed = inBox;
        }
        // A surface gives eyes only within this distance of itself, so those farther from the region are left out.
        double eyeReach = body.flies() ? flyingRange() : eyeHeight * 1.01;
        surfaces = new SurfacePoints(
                geometry.objects(),
                body.flies() ? SurfacePoints.ALL : CameraBody::isFloor,
                region.map(box -> Boxes.grown(box, eyeReach)));
        spots = findSpots();
    }

    boolean isEmpty() {
        return spots.isEmpty();
    }

    /** Whether the floors are ground or rooms, and not merely the top of an object. */
    boolean hasGroundOrRooms() {
        Bounds bounds = geometry.bounds();
        double squareMetres = usableArea / Math.pow(body.units(1), 2);
        double height = (double) bounds.maxY() - bounds.minY();
        boolean isPlain = squareMetres >= LEAST_PLAIN_SQUARE_METRES && usableArea >= 2 * height * height;
        // Ground is any floor in the lowest quarter of the scene.
        double highestEyeOnGround = bounds.minY()
                + (bounds.maxY() - bounds.minY()) / 4.0
                + body.units(CameraBody.EYE_METRES + FLOOR_TOLERANCE_METRES);
        boolean hasGround = shareOfSpots(spot -> spot.eye.y() <= highestEyeOnGround) >= 1.0 / 3;
        boolean hasRooms = shareOfSpots(Spot::amongWalls) >= 0.5;
        return squareMetres >= LEAST_GROUND_SQUARE_METRES && (isPlain || hasGround || hasRooms);
    }

    @Override
    public String method() {
        String method = body.flies()
                ? "flying"
                : "walking, with the eye at " + Formats.number((float) body.units(CameraBody.EYE_METRES));
        if (scope.from().isPresent()) {
            method += ", from " + coordinates(scope.from().get());
        }
        if (scope.box().isPresent()) {
            Bounds box = scope.box().get();
            method += ", in the box " + coordinates(new Vector3d(Boxes.min(box))) + " "
                    + coordinates(new Vector3d(Boxes.max(box)));
        }
        return method;
    }

    @Override
    public List<List<CameraPose>> places() {
        Random headings = new Random(scope.seed() + 1L);
        return spots.stream()
                .map(spot -> SurveyPoses.allRound(
                        spot.eye,
                        headings.nextDouble(2 * Math.PI),
                        CameraPose.DEFAULT_FOV_Y_DEGREES,
                        body.units(1),
                        headings))
                .toList();
    }

    @Override
    public List<List<CameraPose>> walks() {
        List<Vector3dc> eyes = spots.stream().map(Spot::eye).toList();
        WalkPlanner planner = new WalkPlanner(body, allowed, eyes, new Random(scope.seed() + 2L));
        int count = SurveyRoute.walkCount(scope.density());
        return IntStream.range(0, count)
                .mapToObj(walk -> eyes.get((int) ((walk + 0.5) * eyes.size() / count)))
                .map(planner::from)
                .filter(walk -> walk.size() > 1)
                .toList();
    }

    @Override
    public Optional<CameraPose> closeLook(List<SceneObject> objects) {
        Random points = new Random(scope.seed() + 3L);
        Optional<CameraPose> nearest = Optional.empty();
        double nearestDistance = Double.POSITIVE_INFINITY;
        for (SurfacePoints.Point point :
                new SurfacePoints(objects, SurfacePoints.ALL, Optional.empty()).take(CLOSE_LOOK_POINTS, points)) {
            tick.run();
            Optional<Vector3dc> eye = eyeThatSees(point, points);
            if (eye.isPresent() && eye.get().distance(point.position()) < nearestDistance) {
                nearestDistance = eye.get().distance(point.position());
                nearest = Optional.of(SurveyPoses.towards(eye.get(), point.position(), body.units(1)));
            }
        }
        return nearest;
    }

    /** Finds an eye that sees a point: right in front of it if the camera fits there, and otherwise a place nearby. */
    private Optional<Vector3dc> eyeThatSees(SurfacePoints.Point point, Random choices) {
        Vector3dc target = point.position();
        Predicate<Vector3dc> faces = eye -> new Vector3d(eye).sub(target).dot(point.normal()) > 0;
        for (double metres : CLOSE_LOOK_METRES) {
            // The eye is a little to a random side of the normal, so that each try has another way round any obstacle.
            Vector3d ahead = CameraPose.direction(choices.nextDouble(2 * Math.PI), 0)
                    .mul(0.5)
                    .add(point.normal())
                    .mul(body.units(metres))
                    .add(target);
            Optional<Vector3d> eye = body.flies() ? Optional.of(ahead) : body.standBelow(ahead, flyingRange());
            if (eye.filter(faces).flatMap(this::spotAt).isPresent() && body.sees(eye.get(), target)) {
                return Optional.of(eye.get());
            }
        }
        return spots.stream()
                .map(Spot::eye)
                .filter(faces)
                .sorted(Comparator.comparingDouble(target::distanceSquared))
                .limit(CLOSE_LOOK_PLACES)
                .filter(eye -> body.sees(eye, target))
                .findFirst();
    }

    /**
     * Finds the places. A small trial estimates the share of the surface area where the eye fits, and one even pass
     * then takes enough points to give the number of places that is wanted.
     */
    private List<Spot> findSpots() {
        int points = TRIAL_POINTS;
        List<Spot> trial = spotsOf(points);
        while (trial.size() < LEAST_TRIAL_SPOTS && points < MOST_POINTS / 4) {
            points *= 4;
            trial = spotsOf(points);
        }
        if (trial.isEmpty()) {
            return trial;
        }
        double usableShare = (double) trial.size() / points;
        usableArea = surfaces.area() * usableShare;
        double squares = usableArea / Math.pow(body.units(SPACING_METRES), 2);
        double wanted = Scalars.clamp(squares, LEAST_PLACES, MOST_PLACES) * scope.density() * stride();
        List<Spot> found = spotsOf((int) Math.min(MOST_POINTS, Math.ceil(wanted / usableShare)));
        return found.isEmpty() ? trial.subList(0, 1) : found;
    }

    /** Tries a number of points, and returns the spots that they give. */
    private List<Spot> spotsOf(int points) {
        List<Spot> found = new ArrayList<>();
        Optional<Bounds> airspace = scope.box().filter(unused -> body.flies());
        Stream<Optional<Vector3d>> eyes = airspace.isPresent()
                ? Stream.generate(() -> Optional.of(anywhereIn(airspace.get()))).limit(points)
                : surfaces.take(points, random).stream().map(this::eyeFrom);
        eyes.forEachOrdered(eye -> {
            tick.run();
            eye.flatMap(this::spotAt).ifPresent(found::add);
        });
        return found;
    }

    private Vector3d anywhereIn(Bounds box) {
        return new Vector3d(random.nextDouble(), random.nextDouble(), random.nextDouble())
                .mul(Boxes.size(box))
                .add(Boxes.min(box));
    }

    /**
     * Returns the eye above a point of a floor or, for a flying camera, in front of any surface. The flying distance is
     * log-uniform: it is as often between one and two metres as between ten and twenty.
     */
    private Optional<Vector3d> eyeFrom(SurfacePoints.Point point) {
        if (!body.flies()) {
            return Optional.of(new Vector3d(point.position()).add(0, body.units(CameraBody.EYE_METRES), 0));
        }
        double nearest = body.units(CameraBody.RADIUS_METRES);
        double distance = nearest * Math.pow(flyingRange() / nearest, random.nextDouble());
        return Optional.of(new Vector3d(point.position()).fma(distance, point.normal()))
                .filter(eye -> body.sees(eye, point.position()));
    }

    private Optional<Spot> spotAt(Vector3dc eye) {
        CameraBody.Surroundings around = allowed.test(eye) ? body.surroundings(eye) : CameraBody.Surroundings.BLOCKED;
        return around == CameraBody.Surroundings.BLOCKED
                ? Optional.empty()
                : Optional.of(new Spot(eye, around == CameraBody.Surroundings.AMONG_WALLS));
    }

    private Vector3dc start(Vector3dc point) throws CommandException {
        if (body.flies()) {
            return point;
        }
        // The point may lie on the floor itself.
        return body.standBelow(
                        new Vector3d(point).add(0, body.units(FLOOR_TOLERANCE_METRES), 0), Double.POSITIVE_INFINITY)
                .orElseThrow(() -> new CommandException("There is no floor below " + coordinates(point) + "."));
    }

    private Bounds limits() {
        return scope.box().orElseGet(() -> Boxes.grown(geometry.bounds(), flyingRange()));
    }

    /** Returns how far a flying camera goes from the nearest surface. */
    private double flyingRange() {
        return Math.max(
                body.units(2 * CameraBody.EYE_METRES),
                Boxes.size(geometry.bounds()).length() / 4.0);
    }

    private double shareOfSpots(Predicate<Spot> test) {
        return (double) spots.stream().filter(test).count() / spots.size();
    }

    private static String coordinates(Vector3dc point) {
        return Formats.number(point.x()) + " " + Formats.number(point.y()) + " " + Formats.number(point.z());
    }
}
