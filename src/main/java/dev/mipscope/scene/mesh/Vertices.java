package dev.mipscope.scene.mesh;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Reads and writes three-component attributes in an array that has {@link Mesh}'s layout. */
public final class Vertices {
    private Vertices() {}

    /** Fills and returns {@code value}. The attribute is an offset, such as {@link Mesh#NORMAL}. */
    public static Vector3d get(float[] vertices, int vertex, int attribute, Vector3d value) {
        int at = vertex * Mesh.FLOATS_PER_VERTEX + attribute;
        return value.set(vertices[at], vertices[at + 1], vertices[at + 2]);
    }

    public static void set(float[] vertices, int vertex, int attribute, Vector3dc value) {
        int at = vertex * Mesh.FLOATS_PER_VERTEX + attribute;
        vertices[at] = (float) value.x();
        vertices[at + 1] = (float) value.y();
        vertices[at + 2] = (float) value.z();
    }
}
