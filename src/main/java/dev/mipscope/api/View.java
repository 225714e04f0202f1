package dev.mipscope.api;

import dev.mipscope.base.Affine;
import dev.mipscope.base.Vec3;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Where the scene is seen from. If the main view also says where it looks, Mipscope streams for where the camera is going:
 *
 * <pre>{@code
 * mipscope.setView(new View(x, y, z, height, fovY).lookingAlong(forwardX, forwardY, forwardZ));
 * }</pre>
 *
 * @param x the eye's x, in the scene's units
 * @param y the eye's y
 * @param z the eye's z
 * @param heightPixels the picture's height
 * @param fovYRadians the vertical field of view; 0 for an orthographic view, which only {@link #of} makes
 * @param forward the line of sight, if it is given
 * @param up the world's vertical, which the camera turns round
 * @param camera the matrices that {@link #of} was given
 */
public record View(
        float x,
        float y,
        float z,
        int heightPixels,
        float fovYRadians,
        Optional<Direction> forward,
        Direction up,
        Optional<Camera> camera) {
    private static final Direction Y_UP = new Direction(0, 1, 0);

    /**
     * A direction in the scene, of any length but 0.
     *
     * @param x its part along X
     * @param y its part along Y
     * @param z its part along Z
     */
    public record Direction(float x, float y, float z) {
        /** Checks that the direction is finite and not zero. */
        public Direction {
            if (!Double.isFinite((double) x + y + z) || (x == 0 && y == 0 && z == 0)) {
                throw new IllegalArgumentException("direction=(" + x + ", " + y + ", " + z + ")");
            }
        }
    }

    /**
     * A host's camera, as its own matrices.
     *
     * @param viewMatrix the 16 floats that take the world to the camera's space, column by column
     * @param projection the 16 floats that take that to OpenGL's clip space, whose depth runs from -1 to 1
     * @param widthPixels the picture's width
     */
    public record Camera(List<Float> viewMatrix, List<Float> projection, int widthPixels) {
        /** Keeps unmodifiable copies, and checks that they are finite and that the width is positive. */
        public Camera {
            viewMatrix = finiteMatrix(viewMatrix);
            projection = finiteMatrix(projection);
            if (widthPixels < 1) {
                throw new IllegalArgumentException("widthPixels=" + widthPixels);
            }
        }

        /** Returns whether things keep their size at any distance. */
        public boolean isOrthographic() {
            return projection.get(11) == 0;
        }

        private static List<Float> finiteMatrix(List<Float> matrix) {
            boolean finite = matrix.size() == Affine.FLOATS;
            for (float value : matrix) {
                finite &= Float.isFinite(value);
            }
            if (!finite) {
                throw new IllegalArgumentException("matrix=" + matrix + " must be 16 finite floats");
            }
            return List.copyOf(matrix);
        }

        private Vec3 viewRow(int row) {
            return new Vec3(viewMatrix.get(row), viewMatrix.get(4 + row), viewMatrix.get(8 + row));
        }
    }

    /** Checks that the eye is finite, the height positive and the field between 0 and pi. */
    public View {
        Objects.requireNonNull(forward, "forward");
        Objects.requireNonNull(up, "up");
        boolean hasField =
                camera.filter(Camera::isOrthographic).isPresent() || (fovYRadians > 0 && fovYRadians < Math.PI);
        if (!Double.isFinite((double) x + y + z) || heightPixels < 1 || !hasField) {
            throw new IllegalArgumentException("eye=(" + x + ", " + y + ", " + z + ") heightPixels=" + heightPixels
                    + " fovYRadians=" + fovYRadians);
        }
    }

    /** Creates a view that does not say where it looks, in a world whose vertical is Y. */
    public View(float x, float y, float z, int heightPixels, float fovYRadians) {
        this(x, y, z, heightPixels, fovYRadians, Optional.empty(), Y_UP, Optional.empty());
    }

    /**
     * Returns the view of a perspective or orthographic camera, in a world whose vertical is Y. Only such a view lets
     * Mipscope draw {@linkplain Mipscope#addMesh meshes}. The matrices are as in {@link Camera}.
     *
     * @throws IllegalArgumentException if they describe no camera
     */
    public static View of(float[] viewMatrix, float[] projection, int widthPixels, int heightPixels) {
        Camera camera = new Camera(boxed(viewMatrix), boxed(projection), widthPixels);
        if (projection[0] == 0 || projection[5] == 0 || projection[10] == 0) {
            throw new IllegalArgumentException("projection=" + camera.projection() + " flattens the view");
        }
        Vec3 right = camera.viewRow(0);
        Vec3 above = camera.viewRow(1);
        Vec3 behind = camera.viewRow(2);
        // The eye is the point that the view matrix takes to the origin, by Cramer's rule.
        Vec3 eye = above.cross(behind)
                .times(viewMatrix[12])
                .plus(behind.cross(right).times(viewMatrix[13]))
                .plus(right.cross(above).times(viewMatrix[14]))
                .times(-1 / right.dot(above.cross(behind)));
        Vec3 forward = behind.times(Math.signum(camera.isOrthographic() ? projection[10] : projection[11]));
        return new View(
                (float) eye.x(),
                (float) eye.y(),
                (float) eye.z(),
                heightPixels,
                (float) (2 * StrictMath.atan(Math.abs((double) projection[11] / projection[5]))),
                Optional.of(new Direction((float) forward.x(), (float) forward.y(), (float) forward.z())),
                Y_UP,
                Optional.of(camera));
    }

    /** Returns this view with a line of sight, which may have any length but 0. */
    public View lookingAlong(float forwardX, float forwardY, float forwardZ) {
        return new View(
                x,
                y,
                z,
                heightPixels,
                fovYRadians,
                Optional.of(new Direction(forwardX, forwardY, forwardZ)),
                up,
                camera);
    }

    /** Returns this view in a world whose vertical is not Y. Give the world's vertical, and not the camera's own up. */
    public View withUp(float upX, float upY, float upZ) {
        return new View(x, y, z, heightPixels, fovYRadians, forward, new Direction(upX, upY, upZ), camera);
    }

    private static List<Float> boxed(float[] values) {
        Float[] boxes = new Float[values.length];
        Arrays.setAll(boxes, i -> values[i]);
        return List.of(boxes);
    }
}
