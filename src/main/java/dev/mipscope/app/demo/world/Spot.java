package dev.mipscope.app.demo.world;

/** A position on the ground plane, in metres. */
public record Spot(double x, double z) {
    static final Spot START = new Spot(1.2, 24);
    static final Spot CAMPFIRE = new Spot(5.2, 9);
    static final Spot RUNE_STONE = new Spot(-5.2, 3);
    static final Spot CAVE_MOUTH = new Spot(-3, -24);
    static final Spot NEAR_PAD = new Spot(4, -14);
    static final Spot FAR_PAD = new Spot(30, 17);

    double distanceTo(Spot other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (z - other.z) * (z - other.z));
    }

    double distanceToSegment(Spot from, Spot to) {
        double dx = to.x - from.x;
        double dz = to.z - from.z;
        double along = ((x - from.x) * dx + (z - from.z) * dz) / (dx * dx + dz * dz + 1e-12);
        return distanceTo(from.towards(to, along < 0 ? 0 : along > 1 ? 1 : along));
    }

    Spot towards(Spot other, double t) {
        return new Spot(x + (other.x - x) * t, z + (other.z - z) * t);
    }

    Spot plus(double dx, double dz) {
        return new Spot(x + dx, z + dz);
    }

    /** The spot at a distance along a heading, which turns from +Z towards +X. */
    Spot ahead(double radians, double distance) {
        return plus(distance * Math.sin(radians), distance * Math.cos(radians));
    }
}
