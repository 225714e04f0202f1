package dev.mipscope.scene.mesh;

import dev.mipscope.api.Bounds;
import java.util.Arrays;
import java.util.List;

/** Builds meshes of white quads that face +Z, span -1 to 1, and each show a whole image upright. */
public final class Quads {
    private static final int[] CORNERS = {0, 2, 3, 0, 3, 1};

    private Quads() {}

    public static Mesh single() {
        return mesh(1, 1, new Bounds(-1, -1, 0, 1, 1, 0));
    }

    /** Builds quads of four vertices each, in one cluster so that they are drawn in order. */
    public static Mesh mesh(int count, float alpha, Bounds bounds) {
        float[] vertices = new float[4 * count * Mesh.FLOATS_PER_VERTEX];
        for (int vertex = 0; vertex < 4 * count; vertex++) {
            int at = vertex * Mesh.FLOATS_PER_VERTEX;
            int u = vertex % 2;
            int v = vertex / 2 % 2;
            vertices[at + Mesh.POSITION] = 2 * u - 1;
            vertices[at + Mesh.POSITION + 1] = 1 - 2 * v;
            vertices[at + Mesh.NORMAL + 2] = 1;
            vertices[at + Mesh.UV0] = u;
            vertices[at + Mesh.UV0 + 1] = v;
            Arrays.fill(vertices, at + Mesh.COLOR, at + Mesh.COLOR + 3, 1);
            vertices[at + Mesh.COLOR + 3] = alpha;
        }
        int[] indices = new int[CORNERS.length * count];
        Arrays.setAll(indices, i -> i / CORNERS.length * 4 + CORNERS[i % CORNERS.length]);
        return new Mesh(
                Mesh.Topology.TRIANGLES, vertices, indices, List.of(new Mesh.Cluster(0, indices.length, bounds)));
    }
}
