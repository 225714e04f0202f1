package dev.mipscope.scene.mesh;

import dev.mipscope.api.Bounds;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Arithmetic on axis-aligned boxes. */
public final class Boxes {
    private Boxes() {}

    public static Bounds of(Vector3f min, Vector3f max) {
        return new Bounds(min.x, min.y, min.z, max.x, max.y, max.z);
    }

    public static Vector3f min(Bounds box) {
        return new Vector3f(box.minX(), box.minY(), box.minZ());
    }

    public static Vector3f max(Bounds box) {
        return new Vector3f(box.maxX(), box.maxY(), box.maxZ());
    }

    public static Vector3f center(Bounds box) {
        return min(box).add(max(box)).mul(0.5f);
    }

    public static Vector3f size(Bounds box) {
        return max(box).sub(min(box));
    }

    /** Returns a box with a margin added on every side. */
    public static Bounds grown(Bounds box, double margin) {
        Vector3f by = new Vector3f((float) margin);
        return of(min(box).sub(by), max(box).add(by));
    }

    /** Returns the box around one or more boxes. */
    public static Bounds union(List<Bounds> boxes) {
        Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
        Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
        for (Bounds box : boxes) {
            min.min(min(box));
            max.max(max(box));
        }
        return of(min, max);
    }

    /** Returns the axis-aligned box around a box transformed by an affine matrix. */
    public static Bounds transform(Bounds box, Matrix4fc matrix) {
        Vector3f min = new Vector3f();
        Vector3f max = new Vector3f();
        matrix.transformAab(min(box), max(box), min, max);
        return of(min, max);
    }

    /** Returns the distance from a point to a box, which is 0 inside it. */
    public static float distance(Bounds box, Vector3fc point) {
        double x = Math.max(0, Math.max(box.minX() - point.x(), point.x() - box.maxX()));
        double y = Math.max(0, Math.max(box.minY() - point.y(), point.y() - box.maxY()));
        double z = Math.max(0, Math.max(box.minZ() - point.z(), point.z() - box.maxZ()));
        return (float) Math.sqrt(x * x + y * y + z * z);
    }

    public static boolean holds(Bounds outer, Bounds inner) {
        return outer.minX() <= inner.minX()
                && outer.minY() <= inner.minY()
                && outer.minZ() <= inner.minZ()
                && outer.maxX() >= inner.maxX()
                && outer.maxY() >= inner.maxY()
                && outer.maxZ() >= inner.maxZ();
    }
}
