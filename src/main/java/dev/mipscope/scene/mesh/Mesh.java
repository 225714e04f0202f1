package dev.mipscope.scene.mesh;

import dev.mipscope.api.Bounds;
import java.util.List;
import org.joml.Matrix4fc;

/**
 * Geometry in system memory, shared by all of its instances and compared by identity. The arrays are not copied, and
 * nobody changes them. Offsets into a vertex count floats.
 */
public final class Mesh {
    /** The offset of the position's x, y and z. */
    public static final int POSITION = 0;

    /** The offset of the unit normal. It is zero on lines and points that have none, which are drawn unlit. */
    public static final int NORMAL = 3;

    /** The offset of the unit tangent and the bitangent's sign. A sign of 0 makes the shader derive a tangent frame. */
    public static final int TANGENT = 6;

    /** The offset of the first UV set, in which v = 0 is the image's top row. */
    public static final int UV0 = 10;

    public static final int UV1 = 12;

    /** The offset of the linear RGBA vertex colour, which is white where the model has none. */
    public static final int COLOR = 14;

    public static final int FLOATS_PER_VERTEX = 18;

    /** The UV sets that every vertex has room for. Few meshes need more, so those are in an array of their own. */
    public static final int USUAL_UV_SETS = 2;

    public static final int MAX_UV_SETS = 6;

    /** The floats that each vertex has in the separate array of UV sets after the second. */
    public static final int MORE_UV_FLOATS = 2 * (MAX_UV_SETS - USUAL_UV_SETS);

    /** The kind of element that the indices list. Strips, fans and loops are unrolled on import. */
    public enum Topology {
        POINTS(1),
        LINES(2),
        TRIANGLES(3);

        private final int corners;

        Topology(int corners) {
            this.corners = corners;
        }

        /** Returns how many indices make one element. */
        public int corners() {
            return corners;
        }
    }

    /** A run of indices whose elements lie close together, with their box in the mesh's space. */
    public record Cluster(int firstIndex, int indexCount, Bounds bounds) {}

    private final Topology topology;
    private final float[] vertices;
    private final float[] moreUvs;
    private final int[] indices;
    private final List<Cluster> clusters;

    /** Wraps the arrays. The clusters, of which there is at least one, cover the indices in order. */
    public Mesh(Topology topology, float[] vertices, int[] indices, List<Cluster> clusters) {
        this(topology, vertices, new float[0], indices, clusters);
    }

    Mesh(Topology topology, float[] vertices, float[] moreUvs, int[] indices, List<Cluster> clusters) {
        this.topology = topology;
        this.moreUvs = moreUvs;
        this.vertices = vertices;
        this.indices = indices;
        this.clusters = List.copyOf(clusters);
    }

    public Topology topology() {
        return topology;
    }

    /** Returns the interleaved vertices, of {@link #FLOATS_PER_VERTEX} floats each. */
    public float[] vertices() {
        return vertices;
    }

    public boolean hasMoreUvSets() {
        return moreUvs.length > 0;
    }

    /** Returns a vertex's u, for axis 0, or its v. */
    public float uv(int vertex, int uvSet, int axis) {
        return uvSet >= USUAL_UV_SETS && hasMoreUvSets()
                ? moreUvs[vertex * MORE_UV_FLOATS + 2 * (uvSet - USUAL_UV_SETS) + axis]
                : vertices[vertex * FLOATS_PER_VERTEX + UV0 + 2 * (uvSet % USUAL_UV_SETS) + axis];
    }

    /**
     * Returns {@code pose}, which is this mesh's vertices or a deformed copy of them, with the UV sets after the second
     * appended to each vertex. If the mesh has no such sets, it returns the same array.
     */
    public float[] withMoreUvSets(float[] pose) {
        if (!hasMoreUvSets()) {
            return pose;
        }
        float[] joined = new float[pose.length + moreUvs.length];
        for (int vertex = 0; vertex < pose.length / FLOATS_PER_VERTEX; vertex++) {
            int at = vertex * (FLOATS_PER_VERTEX + MORE_UV_FLOATS);
            System.arraycopy(pose, vertex * FLOATS_PER_VERTEX, joined, at, FLOATS_PER_VERTEX);
            System.arraycopy(moreUvs, vertex * MORE_UV_FLOATS, joined, at + FLOATS_PER_VERTEX, MORE_UV_FLOATS);
        }
        return joined;
    }

    /** Returns the indices, ordered by cluster. Front faces are counter-clockwise. */
    public int[] indices() {
        return indices;
    }

    public List<Cluster> clusters() {
        return clusters;
    }

    /** Returns the bounds of all clusters, in the mesh's space. */
    public Bounds bounds() {
        return Boxes.union(clusters.stream().map(Cluster::bounds).toList());
    }

    /** Returns each cluster's bounds after the mesh is transformed by {@code world}. */
    public List<Bounds> clusterBounds(Matrix4fc world) {
        return clusters.stream()
                .map(cluster -> Boxes.transform(cluster.bounds(), world))
                .toList();
    }
}
