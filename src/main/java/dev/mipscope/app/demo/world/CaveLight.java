package dev.mipscope.app.demo.world;

import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Computes the lighting at a point in the cave, with falloff and soft shadows. Immutable. */
record CaveLight(List<Lamp> lamps, List<Spike> spikes) {
    /** A point light with a linear colour. */
    record Lamp(Vector3dc position, Vector3dc color) {}

    /** A stalagmite, which casts a shadow as an upright cone. */
    record Spike(Vector3dc foot, double radius, double height) {}

    private static final Vector3dc AMBIENT = new Vector3d(0.012, 0.014, 0.024);

    Vector3d at(Vector3dc point, Vector3dc normal) {
        Vector3d light = new Vector3d(AMBIENT);
        for (Lamp lamp : lamps) {
            Vector3d toLamp = new Vector3d(lamp.position()).sub(point);
            double square = toLamp.lengthSquared();
            double facing = Math.max(0, normal.dot(toLamp) / Math.sqrt(square));
            double direct = facing > 0 ? facing * visibility(point, toLamp) : 0;
            light.fma((direct + 0.06) / (1.2 + square), lamp.color());
        }
        for (Spike spike : spikes) {
            light.mul(
                    0.45 + 0.55 * smoothstep(0.7 * spike.radius(), 2.4 * spike.radius(), point.distance(spike.foot())));
        }
        return light;
    }

    /** Returns the soft shadow factor, testing each spike where the ray passes nearest to its axis. */
    private double visibility(Vector3dc point, Vector3dc ray) {
        double visible = 1;
        double inverseSquare = 1 / (ray.x() * ray.x() + ray.z() * ray.z() + 1e-9);
        for (Spike spike : spikes) {
            double dx = spike.foot().x() - point.x();
            double dz = spike.foot().z() - point.z();
            double along = (dx * ray.x() + dz * ray.z()) * inverseSquare;
            if (along > 0 && along < 1) {
                double radius = spike.radius() * (1 - (point.y() + along * ray.y()) / spike.height());
                double miss = Math.abs(dx * ray.z() - dz * ray.x()) * Math.sqrt(inverseSquare);
                double blur = 0.03 + 0.15 * along;
                visible *= smoothstep(radius - blur, radius + blur, miss);
            }
        }
        return visible;
    }
}
