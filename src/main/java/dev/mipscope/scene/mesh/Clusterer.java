package dev.mipscope.scene.mesh;

import dev.mipscope.api.Bounds;
import dev.mipscope.base.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Splits geometry into compact clusters of few elements (triangles, lines or points), by halving the longest side of
 * the box around the elements' centres. Halving space rather than the count keeps separate things, such as two vases in
 * one mesh, apart. Elements are never cut, and a quad's triangles share a centre, so a quad stays whole.
 */
public final class Clusterer {
    static final int MAX_ELEMENTS = 512;

    /**
     * A cluster of at most this many elements is not split, because tracking more clusters would cost more than it
     * saves.
     */
    private static final int FEW_ELEMENTS = 4;

    /** Past this depth the count is halved instead, which bounds the work at n log n for any shape. */
    private static final int MAX_SPATIAL_DEPTH = 32;

    private final IndexedGeometry geometry;
    private final double maxSpread;
    private final int corners;

    /** The x, y and z of the centre of each element's bounding box. */
    private final float[] centers;

    /** The elements' numbers, which splitting reorders until each cluster is one run of them. */
    private final int[] order;

    private final int[] clusteredIndices;
    private final List<Mesh.Cluster> clusters = new ArrayList<>();

    private Clusterer(IndexedGeometry geometry, double maxSpread) {
        this.geometry = geometry;
        this.maxSpread = maxSpread;
        corners = geometry.topology.corners();
        order = new int[geometry.indices.length / corners];
        Arrays.setAll(order, element -> element);
        clusteredIndices = new int[geometry.indices.length];
        centers = new float[order.length * 3];
        float[] box = new float[6];
        for (int element = 0; element < order.length; element++) {
            enclose(geometry.indices, element * corners, (element + 1) * corners, box);
            for (int axis = 0; axis < 3; axis++) {
                centers[element * 3 + axis] = (box[axis] + box[axis + 3]) / 2;
            }
        }
    }

    /**
     * Makes the mesh. The centres of a cluster's elements lie within {@code maxSpread} of each other on each axis,
     * except in a cluster of at most {@code FEW_ELEMENTS} elements.
     */
    public static Mesh cluster(IndexedGeometry geometry, double maxSpread) {
        Clusterer clusterer = new Clusterer(geometry, maxSpread);
        clusterer.split(0, clusterer.order.length, 0);
        return new Mesh(
                geometry.topology, geometry.vertices, geometry.moreUvs, clusterer.clusteredIndices, clusterer.clusters);
    }

    private void split(int from, int to, int depth) {
        float[] box = new float[6];
        clear(box);
        for (int i = from; i < to; i++) {
            Affine.growBox(box, 0, centers, order[i] * 3);
        }
        int axis = 0;
        for (int other = 1; other < 3; other++) {
            axis = box[other + 3] - box[other] > box[axis + 3] - box[axis] ? other : axis;
        }
        float spread = box[axis + 3] - box[axis];
        int count = to - from;
        if (count <= FEW_ELEMENTS || (count <= MAX_ELEMENTS && spread <= maxSpread)) {
            emit(from, to, box);
            return;
        }
        int middle = depth < MAX_SPATIAL_DEPTH ? partition(from, to, axis, box[axis] + spread / 2) : from;
        if (middle == from || middle == to) {
            middle = from + count / 2;
        }
        split(from, middle, depth + 1);
        split(middle, to, depth + 1);
    }

    private int partition(int from, int to, int axis, float plane) {
        int middle = from;
        for (int i = from; i < to; i++) {
            int element = order[i];
            if (centers[element * 3 + axis] < plane) {
                order[i] = order[middle];
                order[middle++] = element;
            }
        }
        return middle;
    }

    private void emit(int from, int to, float[] box) {
        // The model's own order is usually tuned for the vertex cache, and blending depends on it.
        Arrays.sort(order, from, to);
        for (int i = from; i < to; i++) {
            System.arraycopy(geometry.indices, order[i] * corners, clusteredIndices, i * corners, corners);
        }
        enclose(clusteredIndices, from * corners, to * corners, box);
        Bounds bounds = new Bounds(box[0], box[1], box[2], box[3], box[4], box[5]);
        clusters.add(new Mesh.Cluster(from * corners, (to - from) * corners, bounds));
    }

    private void enclose(int[] indices, int from, int to, float[] box) {
        clear(box);
        for (int i = from; i < to; i++) {
            Affine.growBox(box, 0, geometry.vertices, indices[i] * Mesh.FLOATS_PER_VERTEX + Mesh.POSITION);
        }
    }

    /** Empties a box, which is its three minima, then its three maxima. */
    private static void clear(float[] box) {
        Arrays.fill(box, 0, 3, Float.POSITIVE_INFINITY);
        Arrays.fill(box, 3, 6, Float.NEGATIVE_INFINITY);
    }
}
