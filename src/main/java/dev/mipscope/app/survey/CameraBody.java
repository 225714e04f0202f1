package dev.mipscope.app.survey;

import dev.mipscope.scene.SolidSurfaces;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The collision shape of a survey's camera, which walks as a person does or flies. It tells where the camera fits among
 * a scene's solid surfaces, and where it can step. Its sizes are in metres, which {@link #units} scales so that the eye
 * has the height that was asked for.
 */
final class CameraBody {
    static final double EYE_METRES = 1.7;

    /** The eye keeps this far from walls. */
    static final double RADIUS_METRES = 0.3;

    private static final double HEAD_ROOM_METRES = 1.9;

    /** A walker climbs onto anything up to this height. Anything higher is a wall. */
    private static final double HIGHEST_STEP_METRES = 0.55;

    /** Rays keep this far from the surface at which they would start or end, to clear rugs and coincident faces. */
    private static final double RAY_OFFSET_METRES = 0.05;

    /** The eye looks this far for walls, in each of {@link #HEADINGS} horizontal directions. */
    private static final double SIGHT_METRES = 30;

    /** The least Y of a floor's normal, which allows a slope of 45 degrees. */
    private static final double LEAST_FLOOR_NORMAL_Y = 0.7;

    private static final int HEADINGS = 8;

    /** A ray to a point on a surface stops at this share of the way, so that it does not hit that very surface. */
    private static final double SHORT_OF_TARGET = 0.99;

    private static final Vector3dc UP = new Vector3d(0, 1, 0);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    /** What surrounds an eye. */
    enum Surroundings {
        /** The eye is too near a surface, or inside a solid. */
        BLOCKED,
        /** Nothing is in sight at the eye's own height, as on top of an object. */
        OPEN,
        /** A wall or the side of an object is in sight at the eye's height. */
        AMONG_WALLS
    }

    private final SolidSurfaces solids;
    private final double unitsPerMetre;
    private final boolean flies;

    CameraBody(SolidSurfaces solids, double eyeHeight, boolean flies) {
        this.solids = solids;
        this.unitsPerMetre = eyeHeight / EYE_METRES;
        this.flies = flies;
    }

    boolean flies() {
        return flies;
    }

    /** Returns a length in the scene's units. */
    double units(double metres) {
        return metres * unitsPerMetre;
    }

    static boolean isFloor(SceneObject object, Vector3dc normal) {
        return normal.y() >= LEAST_FLOOR_NORMAL_Y
                && SolidSurfaces.mayBeSolid(object)
                && SolidSurfaces.isSolid(object, normal);
    }

    /** Returns the eye of someone who stands on the first floor below a point. */
    Optional<Vector3d> standBelow(Vector3dc point, double reach) {
        return solids.cast(point, DOWN, reach)
                .filter(hit -> hit.facing() && hit.normal().y() >= LEAST_FLOOR_NORMAL_Y)
                .map(hit -> new Vector3d(point).add(0, units(EYE_METRES) - hit.distance(), 0));
    }

    Surroundings surroundings(Vector3dc eye) {
        if (!hasRoomAboveAndBelow(eye)) {
            return Surroundings.BLOCKED;
        }
        int backFaces = 0;
        int frontFaces = 0;
        for (int heading = 0; heading < HEADINGS; heading++) {
            Vector3d direction = CameraPose.direction(2 * Math.PI * heading / HEADINGS, 0);
            Optional<SolidSurfaces.Hit> hit = solids.cast(eye, direction, units(SIGHT_METRES));
            if (hit.isEmpty()) {
                continue;
            }
            if (distanceToWall(hit.get(), direction) < units(RADIUS_METRES)) {
                return Surroundings.BLOCKED;
            }
            if (hit.get().facing()) {
                frontFaces++;
            } else {
                backFaces++;
            }
        }
        boolean isInsideSolid = backFaces > HEADINGS / 2;
        if (isInsideSolid) {
            return Surroundings.BLOCKED;
        }
        return frontFaces > 0 ? Surroundings.AMONG_WALLS : Surroundings.OPEN;
    }

    /**
     * Returns where the eye is after one step of at most half a metre, or nothing if the way is barred. A walker takes
     * a horizontal step and follows the floor, and drops by no more than its own height.
     *
     * @param clearance how far beyond the step's end the way must be free
     */
    Optional<Vector3d> step(Vector3dc eye, Vector3dc step, double clearance) {
        Vector3d direction = new Vector3d(step).normalize();
        // A step must not end exactly on a wall, from where the next would start behind it.
        double reach = step.length() + units(RAY_OFFSET_METRES);
        Vector3d next = new Vector3d(eye).add(step);
        if (solids.cast(eye, direction, reach + clearance).isPresent()) {
            return Optional.empty();
        } else if (flies) {
            return Optional.of(next);
        }
        Vector3d knee = new Vector3d(eye).sub(0, units(EYE_METRES - HIGHEST_STEP_METRES), 0);
        if (solids.cast(knee, direction, reach).isPresent()) {
            return Optional.empty();
        }
        return standBelow(knee.add(step), units(HIGHEST_STEP_METRES + EYE_METRES))
                .filter(this::hasRoomAboveAndBelow);
    }

    /** Whether nothing solid lies between an eye and a point on a surface. */
    boolean sees(Vector3dc eye, Vector3dc point) {
        double distance = eye.distance(point);
        return distance > 0
                && solids.cast(eye, new Vector3d(point).sub(eye).div(distance), distance * SHORT_OF_TARGET)
                        .isEmpty();
    }

    /**
     * Returns the distance to the plane of a wall, which a ray may meet at a slant. The plane of a grazed surface can pass
     * the eye while the surface itself is far off, so the result is at least half the ray's length.
     */
    private static double distanceToWall(SolidSurfaces.Hit hit, Vector3dc direction) {
        return Math.max(hit.distance() * -hit.normal().dot(direction), hit.distance() / 2);
    }

    private boolean hasRoomAboveAndBelow(Vector3dc eye) {
        double below = units(flies ? RADIUS_METRES : EYE_METRES - RAY_OFFSET_METRES);
        double above = units(flies ? RADIUS_METRES : HEAD_ROOM_METRES - EYE_METRES);
        return solids.cast(new Vector3d(eye).sub(0, below, 0), UP, below + above)
                .isEmpty();
    }
}
