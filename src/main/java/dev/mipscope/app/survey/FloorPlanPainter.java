package dev.mipscope.app.survey;

import dev.mipscope.base.Scalars;
import dev.mipscope.diagnostics.shared.Raster;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.FloorPlan;
import dev.mipscope.scene.SolidSurfaces;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Draws a level from above as an architect would, since a photograph would show only its roofs. Each part of the level
 * is cut horizontally, at the height of the survey's lowest camera positions (eyes) there. A wall that the cut meets is
 * drawn as a line, and what lies below the cut is shaded.
 */
final class FloorPlanPainter {
    private static final int LONGER_SIDE_PIXELS = 900;
    /** The plan is divided into square cells of this side, each of which is cut at one height. */
    private static final int CELL_PIXELS = 12;

    private static final double MARGIN_SHARE = 0.06;

    /** The margin round the eyes is at least this wide, except in a tiny scene. */
    private static final float LEAST_MARGIN_UNITS = 2;

    /**
     * Only faces steeper than 60 degrees are walls, as a hillside would give a line wherever the cut happens to meet
     * it.
     */
    private static final double MOST_WALL_NORMAL_Y = 0.5;

    /**
     * A step between neighbouring pixels is outlined if its height exceeds the ground distance that this many pixels
     * span.
     */
    private static final int LEAST_LEDGE_PIXELS = 3;

    /** This bounds the time that a wall takes if it reaches far outside the plan. */
    private static final double MOST_POINTS_ON_A_WALL = 16.0 * LONGER_SIDE_PIXELS;

    /** The eyes within this many times the mean distance between places decide where a part of the level is cut. */
    private static final double REACH_SPACINGS = 2.5;

    /** The plan is one grey at several opacities, which suits light and dark pages alike. */
    private static final byte GREY = 125;

    private static final int FLOOR_ALPHA = 36;
    private static final int SLOPE_ALPHA = 110;
    private static final int EDGE_ALPHA = 120;
    private static final int WALL_ALPHA = 255;

    private final double minX;
    private final double minZ;
    private final double unitsPerPixel;
    private final int width;
    private final int height;
    private final int cellColumns;
    private final double[] cutHeights;
    private final double[] floorHeights;
    private final int[] floorAlphas;
    private final BitSet walls = new BitSet();

    private FloorPlanPainter(List<Vector3fc> eyes, double leastMargin) {
        Vector3f least = new Vector3f(eyes.get(0));
        Vector3f most = new Vector3f(least);
        eyes.forEach(eye -> {
            least.min(eye);
            most.max(eye);
        });
        double longer = Math.max(most.x - least.x, most.z - least.z);
        double margin = Math.max(leastMargin, longer * MARGIN_SHARE);
        minX = least.x - margin;
        minZ = least.z - margin;
        unitsPerPixel = (longer + 2 * margin) / LONGER_SIDE_PIXELS;
        width = (int) Math.ceil((most.x + margin - minX) / unitsPerPixel);
        height = (int) Math.ceil((most.z + margin - minZ) / unitsPerPixel);
        cellColumns = width / CELL_PIXELS + 1;
        cutHeights = new double[cellColumns * (height / CELL_PIXELS + 1)];
        double reach = REACH_SPACINGS * unitsPerPixel * Math.sqrt((double) width * height / eyes.size());
        Arrays.setAll(cutHeights, cell -> lowestEyeNear(cell, eyes, reach));
        floorHeights = new double[width * height];
        Arrays.fill(floorHeights, Double.NEGATIVE_INFINITY);
        floorAlphas = new int[width * height];
    }

    /** Draws the part of the level round the camera positions {@code eyes}, of which there must be at least one. */
    static FloorPlan draw(SurveyGeometry geometry, List<Vector3fc> eyes, Runnable tick) {
        FloorPlanPainter plan = new FloorPlanPainter(eyes, geometry.smallLength(LEAST_MARGIN_UNITS));
        Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
        for (SceneObject object : geometry.objects()) {
            tick.run();
            if (SolidSurfaces.mayBeSolid(object) && object.mesh().topology() == Mesh.Topology.TRIANGLES) {
                for (int first = 0; first < object.mesh().indices().length; first += 3) {
                    object.corners(first, corners);
                    plan.add(corners);
                }
            }
        }
        return new FloorPlan(plan.picture(), plan.minX, plan.minZ, plan.unitsPerPixel);
    }

    /** Returns the height of the lowest eye within reach of a cell, or that of the nearest eye if none is. */
    private double lowestEyeNear(int cell, List<Vector3fc> eyes, double reach) {
        int row = cell / cellColumns;
        double x = minX + (cell % cellColumns + 0.5) * CELL_PIXELS * unitsPerPixel;
        double z = minZ + (row + 0.5) * CELL_PIXELS * unitsPerPixel;
        double lowestWithinReach = Double.POSITIVE_INFINITY;
        double nearestDistance = Double.POSITIVE_INFINITY;
        double nearestHeight = 0;
        for (Vector3fc eye : eyes) {
            double distance = Vector2d.distance(x, z, eye.x(), eye.z());
            if (distance < nearestDistance) {
                nearestDistance = distance;
                nearestHeight = eye.y();
            }
            lowestWithinReach = distance <= reach ? Math.min(lowestWithinReach, eye.y()) : lowestWithinReach;
        }
        return Math.min(lowestWithinReach, nearestHeight);
    }

    /** Adds a triangle, and leaves its corners with X and Z in pixels. */
    private void add(Vector3d[] corners) {
        Vector3d normal = new Vector3d(corners[1])
                .sub(corners[0])
                .cross(new Vector3d(corners[2]).sub(corners[0]))
                .normalize();
        if (normal.isFinite()) {
            for (Vector3d corner : corners) {
                corner.set((corner.x - minX) / unitsPerPixel, corner.y, (corner.z - minZ) / unitsPerPixel);
            }
            rasteriseFloor(
                    corners[0], corners[1], corners[2], FLOOR_ALPHA + (int) (SLOPE_ALPHA * (1 - Math.abs(normal.y))));
            if (Math.abs(normal.y) < MOST_WALL_NORMAL_Y) {
                traceWall(corners);
            }
        }
    }

    private void rasteriseFloor(Vector3d a, Vector3d b, Vector3d c, int alpha) {
        double area = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
        int left = (int) Math.ceil(Math.max(0, Math.min(a.x, Math.min(b.x, c.x))));
        int top = (int) Math.ceil(Math.max(0, Math.min(a.z, Math.min(b.z, c.z))));
        double right = Math.min(width - 1, Math.max(a.x, Math.max(b.x, c.x)));
        double bottom = Math.min(height - 1, Math.max(a.z, Math.max(b.z, c.z)));
        for (int z = top; z <= bottom; z++) {
            for (int x = left; x <= right; x++) {
                double weightB = ((x - a.x) * (c.z - a.z) - (c.x - a.x) * (z - a.z)) / area;
                double weightC = ((b.x - a.x) * (z - a.z) - (x - a.x) * (b.z - a.z)) / area;
                double y = a.y + weightB * (b.y - a.y) + weightC * (c.y - a.y);
                boolean inside = weightB >= 0 && weightC >= 0 && weightB + weightC <= 1;
                int pixel = z * width + x;
                if (inside && isBetterFloor(y, floorHeights[pixel], cutAt(x, z))) {
                    floorHeights[pixel] = y;
                    floorAlphas[pixel] = alpha;
                }
            }
        }
    }

    /** Prefers the highest surface below the cut and, where there is none, the lowest above it, such as a hillside. */
    private static boolean isBetterFloor(double y, double best, double cut) {
        if (best == Double.NEGATIVE_INFINITY) {
            return true;
        }
        return best <= cut ? y > best && y <= cut : y < best;
    }

    /** Draws the line along which the cut meets a triangle. */
    private void traceWall(Vector3d[] corners) {
        double cut = cutAt(
                (corners[0].x + corners[1].x + corners[2].x) / 3, (corners[0].z + corners[1].z + corners[2].z) / 3);
        List<Vector3d> ends = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Vector3d from = corners[i];
            Vector3d to = corners[(i + 1) % 3];
            if ((from.y > cut) != (to.y > cut)) {
                ends.add(from.lerp(to, (cut - from.y) / (to.y - from.y), new Vector3d()));
            }
        }
        if (ends.size() == 2) {
            int steps =
                    (int) Math.min(MOST_POINTS_ON_A_WALL, 1 + 2 * ends.get(0).distance(ends.get(1)));
            Vector3d point = new Vector3d();
            for (int step = 0; step <= steps; step++) {
                ends.get(0).lerp(ends.get(1), (double) step / steps, point);
                if (point.x >= 0 && point.x < width && point.z >= 0 && point.z < height) {
                    walls.set(((int) point.z) * width + (int) point.x);
                }
            }
        }
    }

    private double cutAt(double x, double z) {
        int column = (int) Scalars.clamp(x, 0, width - 1) / CELL_PIXELS;
        int row = (int) Scalars.clamp(z, 0, height - 1) / CELL_PIXELS;
        return cutHeights[row * cellColumns + column];
    }

    private Raster picture() {
        byte[] rgba = new byte[4 * width * height];
        Arrays.fill(rgba, GREY);
        for (int pixel = 0; pixel < width * height; pixel++) {
            boolean hasNeighbours = pixel % width > 0 && pixel >= width;
            int alpha = floorAlphas[pixel];
            if (walls.get(pixel) || (hasNeighbours && (walls.get(pixel - 1) || walls.get(pixel - width)))) {
                alpha = WALL_ALPHA;
            } else if (hasNeighbours && (isLedge(pixel, pixel - 1) || isLedge(pixel, pixel - width))) {
                alpha = Math.max(alpha, EDGE_ALPHA);
            }
            rgba[4 * pixel + 3] = (byte) alpha;
        }
        return new Raster(width, height, rgba);
    }

    private boolean isLedge(int pixel, int neighbour) {
        return Math.abs(floorHeights[pixel] - floorHeights[neighbour]) > LEAST_LEDGE_PIXELS * unitsPerPixel;
    }
}
