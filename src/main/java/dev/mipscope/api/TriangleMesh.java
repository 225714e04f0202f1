package dev.mipscope.api;

import java.util.Optional;

/**
 * Triangles in their own space, whose front faces are counter-clockwise. Objects that are given the same instance share one
 * copy on the GPU. Any thread may make one. The arrays are not copied, and must not change afterwards.
 */
public final class TriangleMesh {
    /** The most joints that a skin can have. */
    public static final int MOST_JOINTS = 256;

    private final float[] positions;
    private final float[] uvs;
    private final int[] indices;
    private final Optional<float[]> secondUvs;
    private final Optional<int[]> joints;
    private final Optional<float[]> weights;

    private TriangleMesh(
            float[] positions,
            float[] uvs,
            int[] indices,
            Optional<float[]> secondUvs,
            Optional<int[]> joints,
            Optional<float[]> weights) {
        this.positions = positions;
        this.uvs = uvs;
        this.indices = indices;
        this.secondUvs = secondUvs;
        this.joints = joints;
        this.weights = weights;
    }

    /**
     * Makes a mesh of at least one triangle.
     *
     * @param positions x, y and z of each vertex
     * @param uvs u and v of each vertex; zeros for a mesh that has none
     * @param indices three for each triangle
     * @throws IllegalArgumentException if the lengths disagree, an index is out of range or a position is not finite
     */
    public static TriangleMesh of(float[] positions, float[] uvs, int[] indices) {
        TrianglePatches.check(positions, uvs, indices);
        requireFinite("positions", positions);
        if (indices.length == 0) {
            throw new IllegalArgumentException("a mesh needs a triangle: indices=0");
        }
        return new TriangleMesh(positions, uvs, indices, Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** Returns a copy with a second u and v for each vertex, such as a lightmap's. */
    public TriangleMesh withSecondUvs(float[] moreUvs) {
        requireForEachVertex("uvs", 2, moreUvs.length);
        return new TriangleMesh(positions, uvs, indices, Optional.of(moreUvs), joints, weights);
    }

    /**
     * Returns a copy with a skin, which {@link MeshObject#setJoints} poses.
     *
     * @param vertexJoints four for each vertex, counted from 0. One whose weight is 0 is ignored
     * @param vertexWeights four for each vertex. A vertex whose weights are all 0 follows no joint
     */
    public TriangleMesh withSkin(int[] vertexJoints, float[] vertexWeights) {
        requireForEachVertex("joints", 4, vertexJoints.length);
        requireForEachVertex("weights", 4, vertexWeights.length);
        requireFinite("weights", vertexWeights);
        for (int i = 0; i < vertexJoints.length; i++) {
            if (vertexWeights[i] != 0 && (vertexJoints[i] < 0 || vertexJoints[i] >= MOST_JOINTS)) {
                throw new IllegalArgumentException(
                        "joint=" + vertexJoints[i] + " must be from 0 to " + (MOST_JOINTS - 1));
            }
        }
        return new TriangleMesh(
                positions, uvs, indices, secondUvs, Optional.of(vertexJoints), Optional.of(vertexWeights));
    }

    /** Returns x, y and z of each vertex. */
    public float[] positions() {
        return positions;
    }

    /** Returns u and v of each vertex. */
    public float[] uvs() {
        return uvs;
    }

    /** Returns the three vertices of each triangle. */
    public int[] indices() {
        return indices;
    }

    /** Returns the second u and v of each vertex, if there is a second set. */
    public Optional<float[]> secondUvs() {
        return secondUvs;
    }

    /** Returns the four joints of each vertex, if there is a skin. */
    public Optional<int[]> joints() {
        return joints;
    }

    /** Returns the four weights of each vertex, if there is a skin. */
    public Optional<float[]> weights() {
        return weights;
    }

    private void requireForEachVertex(String name, int count, int length) {
        if (length != positions.length / 3 * count) {
            throw new IllegalArgumentException("a vertex takes " + count + " " + name + ": " + name + "=" + length
                    + " vertices=" + positions.length / 3);
        }
    }

    private static void requireFinite(String name, float[] values) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new IllegalArgumentException(name + " must be finite, but hold " + value);
            }
        }
    }
}
