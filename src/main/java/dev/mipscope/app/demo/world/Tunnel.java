package dev.mipscope.app.demo.world;

import static dev.mipscope.app.demo.paint.Noise.lerp;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.paint.Noise;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The tunnel in the hill. Its mouth belongs to the forest level and its inside to the cave. Its floor is at height 0.
 */
record Tunnel(Noise noise) {
    /**
     * The distance into the tunnel, in metres, at which the cave level's wall takes over from the forest level's arch.
     */
    static final double THRESHOLD = 2.5;

    static final double LENGTH = 24;

    /** The number of quads round the tunnel. The arch and the cave share it, so that no gap shows between them. */
    static final int ROWS = 96;

    /**
     * The profile of the rock arch at the mouth, as pairs of the depth and thickness that {@link #wall} takes. It runs
     * from where the arch leaves the hill, over its lip, to {@link #THRESHOLD}.
     */
    private static final double[] ARCH = {7.5, 3.3, 4, 3.4, 1.2, 2.9, -0.3, 1.7, -0.7, 0.5, 0.3, 0, THRESHOLD, 0};

    /** Returns whether terrain at this point would block the way in, and must be removed. The arch hides the hole. */
    static boolean pierces(Vector3dc point) {
        double depth = GroundPoint.CAVE_MOUTH.z() - point.z();
        return depth > 1.4
                && depth < 9
                && Math.hypot((point.x() - GroundPoint.CAVE_MOUTH.x()) / 3, (point.y() - 1.1) / 3.5) < 1;
    }

    /** Returns the point {@code depth} into the tunnel and {@code aside} east of its centre line. */
    static Vector3d point(double depth, double aside, double height) {
        return new Vector3d(
                GroundPoint.CAVE_MOUTH.x() + 2.2 * smoothstep(6, 15, depth) + aside,
                height,
                GroundPoint.CAVE_MOUTH.z() - depth);
    }

    /**
     * Returns a point on the wall. {@code around} runs from 0 at the ceiling, down the west wall, to 1 at the ceiling
     * again. {@code thickness} moves the point that far outwards, into the rock.
     */
    Vector3d wall(double depth, double around, double thickness) {
        double chamber = smoothstep(7, 14, depth);
        double closing = Math.sqrt(Math.max(1e-6, 2 * smoothstep(LENGTH + 7, LENGTH - 7, depth) - 1));
        double lumps =
                1 + 0.3 * (noise.swell(depth / 16, 2 * around) - 0.5) + 0.36 * (noise.cloud(depth / 22, around) - 0.5);
        double angle = 2 * Math.PI * around;
        double aside = -(lerp(2, 4.6, chamber) + thickness) * lumps * closing * Math.sin(angle);
        double height =
                lerp(1.1, 1.7, chamber) + (lerp(2.3, 3.6, chamber) + thickness) * lumps * closing * Math.cos(angle);
        return point(depth, aside, Math.max(height, -0.02 - thickness));
    }

    MeshBuilder arch() {
        int spans = ARCH.length / 2 - 1;
        return MeshBuilder.grid(4 * spans, ROWS, (u, v) -> {
                    int span = Math.min(spans - 1, (int) (u * spans));
                    double t = u * spans - span;
                    double thickness = lerp(ARCH[2 * span + 1], ARCH[2 * span + 3], t);
                    double crags = Math.min(1, thickness) * 1.1 * (noise.facet(0.4 * u, v) - 0.5);
                    return wall(lerp(ARCH[2 * span], ARCH[2 * span + 2], t) + crags, v, thickness + 0.5 * crags);
                })
                .map(vertex -> vertex.withShade(lerp(1, 0.2, smoothstep(0.62, 1, vertex.u()))))
                .repeatUv(2, 3);
    }

    /** Builds black walls just outside the cave's own. The mouth shows them while the cave level is not loaded. */
    MeshBuilder darkness() {
        return MeshBuilder.grid(
                        24, 32, (u, v) -> wall(lerp(1.5, LENGTH, u), v, 0.6).sub(0, 0, 0.6 * u))
                .map(vertex -> vertex.withShade(0));
    }
}
