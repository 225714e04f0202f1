package dev.mipscope.feedback.mesh;

import dev.mipscope.api.View;
import dev.mipscope.base.Affine;
import dev.mipscope.base.Vec3;
import dev.mipscope.streaming.measure.SampleCamera;
import java.util.List;

/**
 * A picture's size, and the projection from the world to its clip space, with the device's reversed depth. Matrices are
 * column-major, and are in doubles so that a world far from its origin loses no precision.
 */
final class ClipSpace {
    final int width;
    final int height;

    private final double[] matrix;

    /** The six planes that bound the view, each as x, y, z and a constant. Inside is positive. */
    private final double[] planes = new double[24];

    private ClipSpace(double[] matrix, int width, int height) {
        this.matrix = matrix;
        this.width = width;
        this.height = height;
        for (int column = 0; column < 4; column++) {
            double w = matrix[4 * column + 3];
            planes[column] = w + matrix[4 * column];
            planes[4 + column] = w - matrix[4 * column];
            planes[8 + column] = w + matrix[4 * column + 1];
            planes[12 + column] = w - matrix[4 * column + 1];
            planes[16 + column] = matrix[4 * column + 2];
            planes[20 + column] = w - matrix[4 * column + 2];
        }
    }

    static ClipSpace of(View.Camera camera, int height) {
        return of(unboxed(camera.projection()), unboxed(camera.viewMatrix()), camera.widthPixels(), height);
    }

    /**
     * Returns the clip space of {@code other}, with the width and the near and far planes of {@code camera}, which must
     * be a perspective camera.
     */
    static ClipSpace of(SampleCamera other, View.Camera camera, int height) {
        Vec3 behind = other.forward().times(-1);
        Vec3 right = other.up().cross(behind).normalized();
        Vec3[] axes = {right, behind.cross(right), behind};
        double[] view = new double[Affine.FLOATS];
        for (int row = 0; row < 3; row++) {
            view[row] = axes[row].x();
            view[4 + row] = axes[row].y();
            view[8 + row] = axes[row].z();
            view[12 + row] = -axes[row].dot(other.eye());
        }
        view[15] = 1;
        double[] own = unboxed(camera.projection());
        double[] projection = new double[Affine.FLOATS];
        projection[5] = 1 / StrictMath.tan(other.fovYRadians() / 2);
        projection[0] = projection[5] * height / camera.widthPixels();
        projection[10] = -own[10] / own[11];
        projection[11] = -1;
        projection[14] = own[14] / Math.abs(own[11]);
        return of(projection, view, camera.widthPixels(), height);
    }

    /** Returns a clip space narrowed to one pixel of this picture, counted from the top left. */
    ClipSpace pixel(int x, int y) {
        double centerX = (2 * x + 1.0) / width - 1;
        double centerY = 1 - (2 * y + 1.0) / height;
        double[] narrowed = matrix.clone();
        for (int at = 0; at < Affine.FLOATS; at += 4) {
            narrowed[at] = (matrix[at] - centerX * matrix[at + 3]) * width;
            narrowed[at + 1] = (matrix[at + 1] - centerY * matrix[at + 3]) * height;
        }
        return new ClipSpace(narrowed, 1, 1);
    }

    /** Returns whether a box may lie in the view. One that is just outside a corner passes too. */
    boolean touches(float[] box) {
        for (int at = 0; at < planes.length; at += 4) {
            double inside = planes[at + 3];
            for (int axis = 0; axis < 3; axis++) {
                inside += planes[at + axis] * box[planes[at + axis] < 0 ? axis : axis + 3];
            }
            if (inside < 0) {
                return false;
            }
        }
        return true;
    }

    /** Writes the matrix from an object's own space to clip space into the first 16 floats of {@code result}. */
    void writeClipFromObject(float[] transform, float[] result) {
        for (int at = 0; at < Affine.FLOATS; at++) {
            double sum = 0;
            for (int i = 0; i < 4; i++) {
                sum += matrix[4 * i + at % 4] * transform[at - at % 4 + i];
            }
            result[at] = (float) sum;
        }
    }

    private static ClipSpace of(double[] projection, double[] view, int width, int height) {
        double[] product = new double[Affine.FLOATS];
        for (int at = 0; at < Affine.FLOATS; at++) {
            for (int i = 0; i < 4; i++) {
                product[at] += projection[4 * i + at % 4] * view[at - at % 4 + i];
            }
        }
        // OpenGL's depth runs from -1 at the near plane to 1, and the device's from 1 to 0.
        for (int at = 0; at < Affine.FLOATS; at += 4) {
            product[at + 2] = (product[at + 3] - product[at + 2]) / 2;
        }
        return new ClipSpace(product, width, height);
    }

    private static double[] unboxed(List<Float> values) {
        double[] plain = new double[values.size()];
        for (int i = 0; i < plain.length; i++) {
            plain[i] = values.get(i);
        }
        return plain;
    }
}
