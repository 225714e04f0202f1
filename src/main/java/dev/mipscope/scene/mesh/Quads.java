package dev.mipscope.scene.mesh;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.TextureShape;
import java.util.Arrays;
import java.util.List;

/** Builds meshes of white quads that face +Z, span -1 to 1, and each show a whole image upright. */
public final class Quads {
    /** The indices of a quad's two triangles. */
    private static final int[] CORNERS = {0, 2, 3, 0, 3, 1};

    private static final int CROSS_COLUMNS = 4;
    private static final int CROSS_ROWS = 3;

    /**
     * The cell of each cube face in the 4 x 3 grid of the unfolded cross, counted row by row from the top left. Faces
     * that touch in the cross also touch on the cube.
     */
    private static final int[] CROSS_CELLS = {6, 4, 1, 9, 5, 7};

    private Quads() {}

    public static Mesh single() {
        return mesh(/* count= */ 1, /* alpha= */ 1, new Bounds(-1, -1, 0, 1, 1, 0));
    }

    /**
     * Builds a quad for each face of a cube map, unfolded as a cross, or for each layer of an array, in rows. They fit in
     * the square of {@link #single}, and each has its layer as the second UV set's u.
     */
    public static Mesh ofLayers(TextureShape shape, int count) {
        boolean isCube = shape == TextureShape.CUBE;
        int columns = isCube ? CROSS_COLUMNS : (int) Math.ceil(Math.sqrt(count));
        int rows = isCube ? CROSS_ROWS : (count + columns - 1) / columns;
        float top = (float) rows / columns;
        Mesh mesh = mesh(count, /* alpha= */ 1, new Bounds(-1, -top, 0, 1, top, 0));
        float[] vertices = mesh.vertices();
        for (int vertex = 0; vertex < 4 * count; vertex++) {
            int at = vertex * Mesh.FLOATS_PER_VERTEX;
            int layer = vertex / 4;
            int cell = isCube ? CROSS_CELLS[layer] : layer;
            int row = cell / columns;
            vertices[at + Mesh.POSITION] = 2 * (cell % columns + vertices[at + Mesh.UV0]) / columns - 1;
            vertices[at + Mesh.POSITION + 1] = top - 2 * (row + vertices[at + Mesh.UV0 + 1]) / columns;
            vertices[at + Mesh.UV1] = layer;
        }
        return mesh;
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
