package dev.mipscope.app.demo.world;

import static dev.mipscope.app.demo.paint.Noise.lerp;
import static dev.mipscope.app.demo.paint.Noise.smoothstep;

import dev.mipscope.app.demo.paint.Noise;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** The terrain: a meadow in a wooded bowl, a cliff to the north, and a path round it all. Immutable. */
final class Terrain {
    static final double HALF_WIDTH = 56;

    private static final double CLIFF_HEIGHT = 9;
    /** The ground is flat round these points. */
    private static final List<GroundPoint> LEVELLED =
            List.of(GroundPoint.CAMPFIRE, GroundPoint.NEAR_PAD, GroundPoint.FAR_PAD);

    /** The corners of the footpath, a closed loop, as pairs of X and Z. */
    private static final double[] PATH_XZ = {
        5, 33, 1.6, 25, 1.2, 19, -2.2, 12, -1.5, 5, 1.5, -2, -1.5, -10, -3, -18, 8, -19, 19, -13, 28, -2, 27, 14, 20,
        27, 12, 34
    };

    final Noise noise;

    private final List<GroundPoint> path;

    Terrain(Noise noise) {
        this.noise = noise;
        List<GroundPoint> corners = new ArrayList<>();
        for (int i = 0; i < PATH_XZ.length; i += 2) {
            corners.add(new GroundPoint(PATH_XZ[i], PATH_XZ[i + 1]));
        }
        path = rounded(rounded(corners));
    }

    double height(GroundPoint spot) {
        double height = unlevelledHeight(spot);
        for (GroundPoint level : LEVELLED) {
            double weight = smoothstep(7, 2, spot.distanceTo(level));
            height = weight > 0 ? lerp(height, unlevelledHeight(level), weight) : height;
        }
        return height;
    }

    private double unlevelledHeight(GroundPoint spot) {
        double aside = spot.x() - GroundPoint.CAVE_MOUTH.x();
        double rough = smoothstep(3, 9, Math.abs(aside));
        double depth =
                GroundPoint.CAVE_MOUTH.z() - spot.z() + rough * 7 * (noise.cloud(spot.x() / 70, spot.z() / 70) - 0.55);
        double ledges = 0.4 * smoothstep(1.5, 3.5, depth)
                + 0.35 * smoothstep(5, 7, depth)
                + 0.25 * smoothstep(8.5, 10.5, depth);
        double cliff = lerp(smoothstep(1.5, 8.5, depth), ledges, rough) * smoothstep(32, 11, Math.abs(aside));
        double rim = 7 * smoothstep(32, 57, spot.distanceTo(new GroundPoint(0, 0)));
        return rolling(spot) * smoothstep(5, 15, spot.distanceTo(GroundPoint.CAVE_MOUTH))
                + lerp(
                        rim,
                        CLIFF_HEIGHT + 3.5 * smoothstep(0.35, 0.7, noise.swell(spot.x() / 50, spot.z() / 50)),
                        cliff);
    }

    Vector3d at(GroundPoint spot, double above) {
        return new Vector3d(spot.x(), height(spot) + above, spot.z());
    }

    /** Returns the slope as rise over run. */
    double slope(GroundPoint spot) {
        double here = height(spot);
        double east = height(spot.plus(0.25, 0)) - here;
        double south = height(spot.plus(0, 0.25)) - here;
        return 4 * Math.sqrt(east * east + south * south);
    }

    /** Returns the distance to the edge of the bare earth, which is negative on it. */
    double distanceToDirt(GroundPoint spot) {
        double nearest = spot.distanceToSegment(new GroundPoint(-2.4, -14), GroundPoint.CAVE_MOUTH.plus(0, -1));
        for (int i = 0; i < path.size(); i++) {
            GroundPoint from = path.get(i);
            if (Math.abs(from.x() - spot.x()) + Math.abs(from.z() - spot.z()) < nearest * 1.5 + 6) {
                nearest = Math.min(nearest, spot.distanceToSegment(from, path.get((i + 1) % path.size())));
            }
        }
        nearest = Math.min(
                nearest,
                Math.min(spot.distanceTo(GroundPoint.CAMPFIRE), spot.distanceTo(GroundPoint.CAVE_MOUTH)) - 1.4);
        return nearest - 0.85;
    }

    /** Returns 0 in the open meadow and round the far pad, and 1 in the woods. */
    double woodDensity(GroundPoint spot) {
        double across = spot.x() / 12.5;
        double along = (spot.z() + 1) / 27;
        return smoothstep(4, 9, spot.distanceTo(GroundPoint.FAR_PAD))
                * smoothstep(
                        0.85,
                        1.2,
                        Math.sqrt(across * across + along * along)
                                + 0.5 * (noise.swell(spot.x() / 60, spot.z() / 60) - 0.5));
    }

    /** Returns a multiplier for the grass colour, from lush to dry. No channel is above 1. */
    Vector3d grassTint(GroundPoint spot) {
        double dry = smoothstep(0.3, 0.72, noise.cloud(spot.x() / 45, spot.z() / 45));
        return new Vector3d(lerp(0.62, 0.94, dry), lerp(0.7, 0.83, dry), 0.6);
    }

    private double rolling(GroundPoint spot) {
        return 2.6 * (noise.swell(spot.x() / 95, spot.z() / 95) - 0.5) + 2.6 * smoothstep(8, 32, spot.z());
    }

    /** Cuts the corners of a closed path once, by Chaikin's method. */
    private static List<GroundPoint> rounded(List<GroundPoint> loop) {
        List<GroundPoint> result = new ArrayList<>();
        for (int i = 0; i < loop.size(); i++) {
            GroundPoint next = loop.get((i + 1) % loop.size());
            result.add(loop.get(i).towards(next, 0.25));
            result.add(loop.get(i).towards(next, 0.75));
        }
        return result;
    }
}
