package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;

/** What one morph target adds to one attribute of every vertex, at a weight of 1. */
public final class MorphTarget {
    private final int index;
    private final int attribute;
    private final int components;
    private final float[] deltas;

    /**
     * Takes ownership of the array. {@code index} selects the morph weight; {@code attribute} is an offset in a vertex,
     * such as {@link Mesh#NORMAL}.
     */
    public MorphTarget(int index, int attribute, int components, float[] deltas) {
        this.index = index;
        this.attribute = attribute;
        this.components = components;
        this.deltas = deltas;
    }

    void addTo(float[] vertices, float[] weights) {
        float weight = weights[index];
        if (weight == 0) {
            return;
        }
        int next = 0;
        for (int at = attribute; at < vertices.length; at += Mesh.FLOATS_PER_VERTEX) {
            for (int i = at; i < at + components; i++) {
                vertices[i] += weight * deltas[next++];
            }
        }
    }
}
