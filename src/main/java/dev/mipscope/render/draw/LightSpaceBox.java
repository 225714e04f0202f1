package dev.mipscope.render.draw;

import dev.mipscope.api.Bounds;
import org.joml.Vector3d;

/** A mutable axis-aligned box in light space ({@link Sun#VIEW}). It starts empty. */
public final class LightSpaceBox {
    public final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    public final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);

    void set(Bounds box) {
        Sun.VIEW.transformAab(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), min, max);
    }

    public void clear() {
        min.set(Double.POSITIVE_INFINITY);
        max.set(Double.NEGATIVE_INFINITY);
    }

    public void add(LightSpaceBox other) {
        min.min(other.min);
        max.max(other.max);
    }

    public boolean isEmpty() {
        return min.x > max.x;
    }

    /** Returns the larger of the box's X and Y extents. */
    public double width() {
        return Math.max(max.x - min.x, max.y - min.y);
    }

    public double centerX() {
        return (min.x + max.x) / 2;
    }

    public double centerY() {
        return (min.y + max.y) / 2;
    }

    /** Returns whether the box overlaps, in X and Y, the square that extends {@code reach} from a point. */
    public boolean overlaps(double x, double y, double reach) {
        return min.x <= x + reach && max.x >= x - reach && min.y <= y + reach && max.y >= y - reach;
    }
}
