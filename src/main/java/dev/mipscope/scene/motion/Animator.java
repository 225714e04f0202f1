package dev.mipscope.scene.motion;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Mesh;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** One animated object's world matrix, bounds and, if it deforms, vertices, as of the latest step. */
public abstract class Animator {
    /** Beyond this coordinate, squared distances no longer fit in a float. */
    private static final double MAX_COORDINATE = 1e18;

    final Matrix4f world = new Matrix4f();

    /** With {@link #meshMax}, the bounds in the mesh's space, which change if the mesh deforms. */
    final Vector3f meshMin;

    final Vector3f meshMax;
    private final Vector3f min = new Vector3f();
    private final Vector3f max = new Vector3f();
    private Bounds bounds;

    Animator(Mesh mesh) {
        bounds = mesh.bounds();
        meshMin = Boxes.min(bounds);
        meshMax = Boxes.max(bounds);
    }

    /**
     * Animates the object. Returns false if it has left the usable range of coordinates, and the step must be skipped.
     */
    public final boolean step(AnimationContext context) {
        move(context);
        world.transformAab(meshMin, meshMax, min, max);
        if (!(min.length() < MAX_COORDINATE && max.length() < MAX_COORDINATE && scale() < MAX_COORDINATE)) {
            return false;
        }
        if (!min.equals(bounds.minX(), bounds.minY(), bounds.minZ())
                || !max.equals(bounds.maxX(), bounds.maxY(), bounds.maxZ())) {
            bounds = Boxes.of(min, max);
        }
        return true;
    }

    public final Matrix4fc world() {
        return world;
    }

    /** Returns the bounds in world space. */
    public final Bounds bounds() {
        return bounds;
    }

    /** Returns the linear scale of the animated surface relative to the mesh. */
    public float scale() {
        return scaleOf(world);
    }

    /** Returns the vertices that each step rewrites, or null if the mesh is rigid. */
    public float @Nullable [] vertices() {
        return null;
    }

    /** Sets the world matrix and, if the mesh deforms, the vertices and their bounds. */
    abstract void move(AnimationContext context);

    /** Returns the square root of the most that a matrix can scale an area, which is how a texel factor scales. */
    static float scaleOf(Matrix4fc m) {
        double x = Vector3f.length(m.m00(), m.m01(), m.m02());
        double y = Vector3f.length(m.m10(), m.m11(), m.m12());
        double z = Vector3f.length(m.m20(), m.m21(), m.m22());
        return (float) Math.sqrt(Math.max(x * y, Math.max(y * z, z * x)));
    }
}
