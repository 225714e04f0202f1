package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Spreads points evenly, by area, over some of the triangles of a list of objects. It keeps nothing for each triangle. */
final class SurfacePoints {
    /** Chooses triangles. The normal is of unit length, on the side that is drawn. */
    interface Filter {
        boolean accepts(SceneObject object, Vector3dc normal);
    }

    /** A point on a surface, and the normal on the side that is drawn. */
    record Point(Vector3dc position, Vector3dc normal) {}

    private interface Visitor {
        void visit(Vector3d[] corners, Vector3dc normal, double area);
    }

    static final Filter ALL = (object, normal) -> true;

    private final List<SceneObject> objects;
    private final Filter filter;
    private final Optional<Bounds> within;
    private double area;

    /** Takes the triangles of the objects, or with {@code within} only their parts inside that box. */
    SurfacePoints(List<SceneObject> objects, Filter filter, Optional<Bounds> within) {
        this.objects = objects;
        this.filter = filter;
        this.within = within;
        forEachTriangle((corners, normal, triangleArea) -> area += triangleArea);
    }

    double area() {
        return area;
    }

    /**
     * Returns a number of points: one from each equal share of the area, in the triangles' order. Neighbours in the
     * list therefore tend to be near each other, and every n-th point is spread as evenly as all.
     */
    List<Point> take(int count, Random random) {
        List<Point> points = new ArrayList<>();
        double share = area / count;
        double[] nextAt = {share * random.nextDouble()};
        double[] passed = {0};
        forEachTriangle((corners, normal, triangleArea) -> {
            passed[0] += triangleArea;
            while (nextAt[0] < passed[0] && points.size() < count) {
                // The square root spreads the points evenly over the triangle.
                double along = Math.sqrt(random.nextDouble());
                Vector3d opposite = corners[1].lerp(corners[2], random.nextDouble(), new Vector3d());
                points.add(new Point(corners[0].lerp(opposite, along, new Vector3d()), new Vector3d(normal)));
                nextAt[0] = share * (points.size() + random.nextDouble());
            }
        });
        return points;
    }

    private void forEachTriangle(Visitor visitor) {
        Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
        Vector3d normal = new Vector3d();
        Vector3d edge = new Vector3d();
        for (SceneObject object : objects) {
            if (object.mesh().topology() != Mesh.Topology.TRIANGLES) {
                continue;
            }
            boolean mirrored = object.mirrored();
            for (int first = 0; first < object.mesh().indices().length; first += 3) {
                object.corners(first, corners);
                corners[1].sub(corners[0], normal).cross(corners[2].sub(corners[0], edge));
                double length = normal.length();
                if (!(length > 0) || !Double.isFinite(length)) {
                    continue;
                }
                normal.div(mirrored ? -length : length);
                int sides = object.material().doubleSided() ? 2 : 1;
                for (int side = 0; side < sides; side++, normal.negate()) {
                    if (!filter.accepts(object, normal)) {
                        continue;
                    }
                    if (within.isPresent()) {
                        visitClipped(corners, normal, within.get(), visitor);
                    } else {
                        visitor.visit(corners, normal, length / 2);
                    }
                }
            }
        }
    }

    /** Visits the part of a triangle that is in the box, as a fan of triangles. */
    private static void visitClipped(Vector3d[] corners, Vector3dc normal, Bounds box, Visitor visitor) {
        List<Vector3d> polygon = List.of(corners);
        for (int axis = 0; axis < 3; axis++) {
            polygon = clip(polygon, axis, Boxes.min(box).get(axis), 1);
            polygon = clip(polygon, axis, Boxes.max(box).get(axis), -1);
        }
        for (int i = 2; i < polygon.size(); i++) {
            Vector3d[] part = {polygon.get(0), polygon.get(i - 1), polygon.get(i)};
            Vector3d cross = new Vector3d(part[1]).sub(part[0]).cross(new Vector3d(part[2]).sub(part[0]));
            visitor.visit(part, normal, cross.length() / 2);
        }
    }

    /** Keeps the part of a convex polygon that lies on one side of a plane across an axis. */
    private static List<Vector3d> clip(List<Vector3d> polygon, int axis, double plane, int side) {
        List<Vector3d> kept = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            Vector3d from = polygon.get(i);
            Vector3d to = polygon.get((i + 1) % polygon.size());
            double fromDepth = side * (from.get(axis) - plane);
            double toDepth = side * (to.get(axis) - plane);
            if (fromDepth >= 0) {
                kept.add(from);
            }
            if ((fromDepth >= 0) != (toDepth >= 0)) {
                kept.add(from.lerp(to, fromDepth / (fromDepth - toDepth), new Vector3d()));
            }
        }
        return kept;
    }
}
