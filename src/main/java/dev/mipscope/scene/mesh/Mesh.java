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
    private final int[] indices;
    private final List<Cluster> clusters;

    /** Wraps the arrays. The clusters, of which there is at least one, cover the indices in order. */
    public Mesh(Topology topology, float[] vertices, int[] indices, List<Cluster> clusters) {
        this.topology = topology;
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
