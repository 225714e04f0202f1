package dev.mipscope.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import dev.mipscope.api.TriangleMesh;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Copies the triangles of mesh parts for Mipscope. The instances of a model share one copy, which goes with the last. */
final class MeshCopies {
    private static final int JOINTS_PER_VERTEX = 4;

    /** A part of a mesh. Each model instance has a {@link MeshPart} of its own for it. */
    record Range(Mesh mesh, int primitive, int offset, int size) {
        Range(MeshPart part) {
            this(part.mesh, part.primitiveType, part.offset, part.size);
        }

        boolean isOf(MeshPart part) {
            return mesh.equals(part.mesh)
                    && primitive == part.primitiveType
                    && offset == part.offset
                    && size == part.size;
        }
    }

    private record Shared(TriangleMesh copy, int users) {}

    private final Map<Range, Shared> copies = new HashMap<>();

    /**
     * Returns whether a part can be copied. An instanced mesh cannot, since only the game's shader knows where its
     * instances lie.
     */
    static boolean hasTriangles(MeshPart part) {
        boolean isSurface = part.primitiveType == GL20.GL_TRIANGLES
                || part.primitiveType == GL20.GL_TRIANGLE_STRIP
                || part.primitiveType == GL20.GL_TRIANGLE_FAN;
        return isSurface
                && part.size >= 3
                && !part.mesh.isInstanced()
                && part.mesh.getVertexAttribute(Usage.Position) != null;
    }

    TriangleMesh acquire(Range range) {
        Shared old = copies.get(range);
        Shared shared = old == null ? new Shared(copy(range), 1) : new Shared(old.copy(), old.users() + 1);
        copies.put(range, shared);
        return shared.copy();
    }

    void release(Range range) {
        copies.computeIfPresent(range, (key, old) -> old.users() == 1 ? null : new Shared(old.copy(), old.users() - 1));
    }

    /** Copies only the vertices that the part uses, since a model often keeps all its parts in one mesh. */
    private static TriangleMesh copy(Range range) {
        int[] indices = corners(range);
        int[] used = IntStream.of(indices).sorted().distinct().toArray();
        for (int i = 0; i < indices.length; i++) {
            indices[i] = Arrays.binarySearch(used, indices[i]);
        }
        Mesh mesh = range.mesh();
        List<float[]> uvs = new ArrayList<>();
        List<float[]> bones = new ArrayList<>();
        List<VertexAttribute> attributes = new ArrayList<>();
        mesh.getVertexAttributes().forEach(attributes::add);
        // gdx-gltf lays attributes out in no fixed order, so the second UVs may come first.
        attributes.sort(Comparator.comparingInt(attribute -> attribute.unit));
        for (VertexAttribute attribute : attributes) {
            if (attribute.usage == Usage.TextureCoordinates) {
                uvs.add(read(mesh, attribute, used, 2));
            } else if (attribute.usage == Usage.BoneWeight) {
                bones.add(read(mesh, attribute, used, 2));
            }
        }
        float[] positions = read(mesh, mesh.getVertexAttribute(Usage.Position), used, 3);
        collapseNonFinite(positions, indices);
        TriangleMesh copy =
                TriangleMesh.of(positions, uvs.isEmpty() ? new float[2 * used.length] : uvs.get(0), indices);
        if (uvs.size() > 1) {
            copy = copy.withSecondUvs(uvs.get(1));
        }
        return bones.isEmpty() ? copy : withSkin(copy, bones, used.length);
    }

    /** Takes away the area of each triangle with a corner that is not finite, which OpenGL does not draw either. */
    private static void collapseNonFinite(float[] positions, int[] indices) {
        for (int i = 0; i < indices.length; i++) {
            int at = 3 * indices[i];
            if (!Float.isFinite(positions[at] + positions[at + 1] + positions[at + 2])) {
                Arrays.fill(indices, i - i % 3, i - i % 3 + 3, indices[i]);
            }
        }
        for (int i = 0; i < positions.length; i++) {
            positions[i] = Float.isFinite(positions[i]) ? positions[i] : 0;
        }
    }

    /** Returns three vertex numbers for each triangle. */
    private static int[] corners(Range range) {
        boolean isList = range.primitive() == GL20.GL_TRIANGLES;
        int[] corners = new int[3 * (isList ? range.size() / 3 : range.size() - 2)];
        ShortBuffer indices = range.mesh().getNumIndices() > 0
                ? range.mesh().getIndicesBuffer(false).duplicate().clear()
                : null;
        for (int i = 0; i < corners.length; i++) {
            int triangle = i / 3;
            int corner = i % 3;
            int place;
            if (isList) {
                place = i;
            } else if (range.primitive() == GL20.GL_TRIANGLE_FAN) {
                place = corner == 0 ? 0 : triangle + corner;
            } else {
                // Every second triangle of a strip runs the other way round.
                place = triangle + (triangle % 2 == 0 ? corner : 2 - corner);
            }
            corners[i] =
                    indices == null ? range.offset() + place : Short.toUnsignedInt(indices.get(range.offset() + place));
        }
        return corners;
    }

    /** Reads an attribute of some vertices, with zeros for the components that it lacks. */
    private static float[] read(Mesh mesh, VertexAttribute attribute, int[] vertices, int components) {
        FloatBuffer data = mesh.getVerticesBuffer(false).duplicate().clear();
        int stride = mesh.getVertexSize() / Float.BYTES;
        float[] values = new float[components * vertices.length];
        for (int i = 0; i < vertices.length; i++) {
            data.get(
                    vertices[i] * stride + attribute.offset / Float.BYTES,
                    values,
                    components * i,
                    Math.min(components, attribute.numComponents));
        }
        return values;
    }

    /** Keeps each vertex's four heaviest joints. Each of {@code bones} has a joint and its weight for every vertex. */
    private static TriangleMesh withSkin(TriangleMesh copy, List<float[]> bones, int vertexCount) {
        int[] joints = new int[JOINTS_PER_VERTEX * vertexCount];
        float[] weights = new float[joints.length];
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            int at = 2 * vertex;
            List<float[]> heaviest = bones.stream()
                    .sorted(Comparator.comparingDouble(bone -> -bone[at + 1]))
                    .limit(JOINTS_PER_VERTEX)
                    .toList();
            double sum = heaviest.stream().mapToDouble(bone -> bone[at + 1]).sum();
            for (int i = 0; i < heaviest.size() && sum > 0; i++) {
                joints[JOINTS_PER_VERTEX * vertex + i] = (int) heaviest.get(i)[at];
                weights[JOINTS_PER_VERTEX * vertex + i] = (float) (heaviest.get(i)[at + 1] / sum);
            }
        }
        return copy.withSkin(joints, weights);
    }
}
