package dev.mipscope.app.demo.world;

/** A position on the ground plane, in metres. */
public record GroundPoint(double x, double z) {
    static final GroundPoint START = new GroundPoint(1.2, 24);
    static final GroundPoint CAMPFIRE = new GroundPoint(5.2, 9);
    static final GroundPoint RUNE_STONE = new GroundPoint(-5.2, 3);
    static final GroundPoint CAVE_MOUTH = new GroundPoint(-3, -24);

    /** The teleport pad from which the tour jumps to {@link #FAR_PAD}. */
    static final GroundPoint NEAR_PAD = new GroundPoint(4, -14);

    static final GroundPoint FAR_PAD = new GroundPoint(30, 17);

    double distanceTo(GroundPoint other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (z - other.z) * (z - other.z));
    }

    double distanceToSegment(GroundPoint from, GroundPoint to) {
        double dx = to.x - from.x;
        double dz = to.z - from.z;
        double along = ((x - from.x) * dx + (z - from.z) * dz) / (dx * dx + dz * dz + 1e-12);
        return distanceTo(from.towards(to, along < 0 ? 0 : along > 1 ? 1 : along));
    }

    GroundPoint towards(GroundPoint other, double t) {
        return new GroundPoint(x + (other.x - x) * t, z + (other.z - z) * t);
    }

    GroundPoint plus(double dx, double dz) {
        return new GroundPoint(x + dx, z + dz);
    }

    /** Returns the point at a distance along a heading. A heading of 0 is +Z, and it turns towards +X. */
    GroundPoint ahead(double radians, double distance) {
        return plus(distance * Math.sin(radians), distance * Math.cos(radians));
    }
}
