package dev.mipscope.base;

/**
 * Arithmetic on affine transforms that lie in flat arrays. Each is a 4 x 4 matrix in OpenGL's order, column by column, and
 * a box is its minimum x, y and z and then its maximum.
 */
public final class Affine {
    /** The number of floats in one matrix. */
    public static final int FLOATS = 16;

    private Affine() {}

    public static float[] identity() {
        return new float[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    }

    /**
     * Writes the axis-aligned box that encloses a transformed box. Its coordinates are finite, even if the product
     * overflows.
     */
    public static void transformBox(
            float[] matrix, int matrixAt, float[] box, int boxAt, float[] result, int resultAt) {
        for (int row = 0; row < 3; row++) {
            double min = matrix[matrixAt + 12 + row];
            double max = min;
            for (int column = 0; column < 3; column++) {
                double weight = matrix[matrixAt + 4 * column + row];
                double low = weight * box[boxAt + column];
                double high = weight * box[boxAt + 3 + column];
                min += Math.min(low, high);
                max += Math.max(low, high);
            }
            result[resultAt + row] = finite(min);
            result[resultAt + 3 + row] = finite(max);
        }
    }

    /** Grows a box to hold a finite point. */
    public static void growBox(float[] box, int boxAt, float[] points, int pointAt) {
        for (int axis = 0; axis < 3; axis++) {
            // Math.min handles NaN, and is slower until the JIT has fully optimised this code.
            float value = points[pointAt + axis];
            if (value < box[boxAt + axis]) {
                box[boxAt + axis] = value;
            }
            if (value > box[boxAt + axis + 3]) {
                box[boxAt + axis + 3] = value;
            }
        }
    }

    /**
     * Returns the factor by which a transform scales lengths on a surface: the square root of the most that it
     * multiplies an area by, among the planes of its axes.
     */
    public static double surfaceScale(float[] matrix, int at) {
        double x = squaredLength(matrix, at);
        double y = squaredLength(matrix, at + 4);
        double z = squaredLength(matrix, at + 8);
        return Math.sqrt(Math.sqrt(Math.max(x * y, Math.max(y * z, z * x))));
    }

    /** Returns whether a transform turns counter-clockwise triangles clockwise. */
    public static boolean mirrors(float[] m) {
        return m[0] * ((double) m[5] * m[10] - (double) m[6] * m[9])
                        + m[1] * ((double) m[6] * m[8] - (double) m[4] * m[10])
                        + m[2] * ((double) m[4] * m[9] - (double) m[5] * m[8])
                < 0;
    }

    /** Returns the nearest float that is not infinite. */
    public static float finite(double value) {
        return (float) Scalars.clamp(value, -Float.MAX_VALUE, Float.MAX_VALUE);
    }

    private static double squaredLength(float[] matrix, int at) {
        return (double) matrix[at] * matrix[at]
                + (double) matrix[at + 1] * matrix[at + 1]
                + (double) matrix[at + 2] * matrix[at + 2];
    }
}
