package dev.mipscope.base;

import java.util.Arrays;

/**
 * Computes the texel factor of a set of triangles, which is the world units that one unit of UV covers. It is the 90th
 * percentile, by area, of sqrt(area / UV area). A triangle whose UVs lie on a line, as in a gradient strip, uses the
 * ratio of lengths. One whose UVs lie on a point is ignored.
 */
public final class TexelFactorEstimator {
    private static final double PERCENTILE = 0.9;

    /** UV differences below this are rounding error: they are far below one texel of the largest texture. */
    private static final double UV_NOISE = 1e-6;

    private final double[] x = new double[3];
    private final double[] y = new double[3];
    private final double[] z = new double[3];
    private final double[] u = new double[3];
    private final double[] v = new double[3];

    /**
     * For each primitive, its factor's float bits in the high half, and its index in {@link #weights} in the low half.
     * The bits of a positive float sort as the float does, so one sort of these ranks the factors.
     */
    private long[] ranked = new long[64];

    private double[] weights = new double[ranked.length];
    private double totalWeight;
    private int count;

    /** Sets one of the three corners, in world space. For a line or a point, repeat the last corner. */
    public void setCorner(int corner, double atX, double atY, double atZ, double atU, double atV) {
        x[corner] = atX;
        y[corner] = atY;
        z[corner] = atZ;
        u[corner] = atU;
        v[corner] = atV;
    }

    /** Adds the primitive whose corners were set. A triangle is weighted by its area, and a line by its length. */
    public void add(boolean isTriangle) {
        double size = isTriangle ? doubleArea() : length(0);
        float factor = (float) factor(size);
        if (size > 0 && factor > 0) {
            if (count == ranked.length) {
                ranked = Arrays.copyOf(ranked, 2 * count);
                weights = Arrays.copyOf(weights, 2 * count);
            }
            weights[count] = size;
            ranked[count] = (long) Float.floatToIntBits(factor) << 32 | count;
            totalWeight += size;
            count++;
        }
    }

    /** Returns the factor of the primitives added since the last call, or 0 if all of them were ignored. */
    public float take() {
        Arrays.sort(ranked, 0, count);
        float factor = 0;
        double weight = 0;
        for (int i = 0; i < count && weight < totalWeight * PERCENTILE; i++) {
            weight += weights[(int) ranked[i]];
            factor = Float.intBitsToFloat((int) (ranked[i] >>> 32));
        }
        count = 0;
        totalWeight = 0;
        return factor;
    }

    /** Returns the current primitive's texel factor, given twice its area, or 0 if its UVs lie on a point. */
    private double factor(double doubleArea) {
        int longest = 0;
        double longestSquared = 0;
        for (int corner = 0; corner < 3; corner++) {
            double squared = squaredEdge(u, corner) + squaredEdge(v, corner);
            if (squared > longestSquared) {
                longestSquared = squared;
                longest = corner;
            }
        }
        double uvLength = Math.sqrt(longestSquared);
        if (uvLength <= UV_NOISE) {
            return 0;
        }
        double doubleUvArea = Math.abs(cross(u, v));
        return doubleUvArea / uvLength > UV_NOISE ? Math.sqrt(doubleArea / doubleUvArea) : length(longest) / uvLength;
    }

    private double doubleArea() {
        double onXy = cross(x, y);
        double onYz = cross(y, z);
        double onZx = cross(z, x);
        return Math.sqrt(onXy * onXy + onYz * onYz + onZx * onZx);
    }

    /** Returns the length of the edge that starts at a corner. */
    private double length(int corner) {
        return Math.sqrt(squaredEdge(x, corner) + squaredEdge(y, corner) + squaredEdge(z, corner));
    }

    private static double squaredEdge(double[] values, int corner) {
        double change = values[(corner + 1) % 3] - values[corner];
        return change * change;
    }

    /** Returns twice the triangle's signed area in the plane of two coordinates. */
    private static double cross(double[] a, double[] b) {
        return (a[1] - a[0]) * (b[2] - b[0]) - (a[2] - a[0]) * (b[1] - b[0]);
    }
}
