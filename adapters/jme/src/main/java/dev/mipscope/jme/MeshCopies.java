package dev.mipscope.jme;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import dev.mipscope.api.TriangleMesh;
import java.lang.ref.WeakReference;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Copies the engine's meshes for Mipscope, once for all the geometries that share their buffers. */
final class MeshCopies {
    /** How many of a mesh's coordinates are watched for a change. */
    private static final int WATCHED_FLOATS = 32;

    /** A copy, which is held weakly because Mipscope holds it for as long as an object uses it. */
    private record Copy(long fingerprint, WeakReference<TriangleMesh> mesh) {}

    private final Map<VertexBuffer, Copy> copies = new WeakHashMap<>();

    /**
     * Returns a number that changes when a mesh is given other vertices. Indices are left out, because a terrain changes them
     * with its level of detail.
     */
    static long fingerprint(Mesh mesh) {
        return Fingerprints.mix(
                fingerprint(positionsOf(mesh)), fingerprint(mesh.getBuffer(VertexBuffer.Type.TexCoord)));
    }

    /** Returns nothing for a mesh that is not made of plain triangles. */
    Optional<TriangleMesh> of(Mesh mesh) {
        VertexBuffer positions = positionsOf(mesh);
        boolean isTriangles = mesh.getMode() == Mesh.Mode.Triangles
                || mesh.getMode() == Mesh.Mode.TriangleStrip
                || mesh.getMode() == Mesh.Mode.TriangleFan;
        if (!isTriangles || positions == null || mesh.getBuffer(VertexBuffer.Type.InstanceData) != null) {
            return Optional.empty();
        }
        VertexBuffer key = Objects.requireNonNullElse(mesh.getBuffer(VertexBuffer.Type.Index), positions);
        Copy known = copies.get(key);
        TriangleMesh copy = known != null && known.fingerprint() == fingerprint(mesh)
                ? known.mesh().get()
                : null;
        if (copy == null) {
            try {
                copy = copy(mesh, positions);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                // The engine may draw what Mipscope refuses, such as an empty mesh or a skin of very many joints.
                return Optional.empty();
            }
            copies.put(key, new Copy(fingerprint(mesh), new WeakReference<>(copy)));
        }
        return Optional.of(copy);
    }

    private static @Nullable VertexBuffer positionsOf(Mesh mesh) {
        VertexBuffer bindPose = mesh.getBuffer(VertexBuffer.Type.BindPosePosition);
        return bindPose == null ? mesh.getBuffer(VertexBuffer.Type.Position) : bindPose;
    }

    private static long fingerprint(@Nullable VertexBuffer buffer) {
        long fingerprint = System.identityHashCode(buffer);
        if (buffer != null && buffer.getData() instanceof FloatBuffer floats) {
            fingerprint = Fingerprints.mix(fingerprint, floats.limit());
            // The step is one more than a multiple of six, so that it visits x, y and z, or u and v, in turn.
            int step = floats.limit() / WATCHED_FLOATS / 6 * 6 + 1;
            for (int at = 0; at < floats.limit(); at += step) {
                fingerprint = Fingerprints.mix(fingerprint, Float.floatToRawIntBits(floats.get(at)));
            }
        }
        return fingerprint;
    }

    private static TriangleMesh copy(Mesh mesh, VertexBuffer positions) {
        int count = positions.getNumElements();
        IndexBuffer corners = mesh.getIndicesAsList();
        int[] indices = new int[corners.size() / 3 * 3];
        Arrays.setAll(indices, corners::get);
        VertexBuffer uvs = mesh.getBuffer(VertexBuffer.Type.TexCoord);
        TriangleMesh copy = TriangleMesh.of(
                floats(positions, count, 3), uvs == null ? new float[2 * count] : floats(uvs, count, 2), indices);
        VertexBuffer secondUvs = mesh.getBuffer(VertexBuffer.Type.TexCoord2);
        if (secondUvs != null) {
            copy = copy.withSecondUvs(floats(secondUvs, count, 2));
        }
        VertexBuffer joints = mesh.getBuffer(VertexBuffer.Type.BoneIndex);
        VertexBuffer weights = mesh.getBuffer(VertexBuffer.Type.BoneWeight);
        if (joints != null && weights != null) {
            int[] numbers = new int[4 * count];
            Arrays.setAll(numbers, IndexBuffer.wrapIndexBuffer(joints.getData())::get);
            copy = copy.withSkin(numbers, floats(weights, count, 4));
        }
        return copy;
    }

    /** Returns the first components of each vertex. */
    private static float[] floats(VertexBuffer buffer, int vertices, int components) {
        if (!(buffer.getData() instanceof FloatBuffer data) || buffer.getNumComponents() < components) {
            throw new IllegalArgumentException("buffer=" + buffer + " lacks " + components + " floats for each vertex");
        }
        float[] values = new float[vertices * components];
        if (buffer.getNumComponents() == components) {
            data.get(0, values);
        } else {
            for (int vertex = 0; vertex < vertices; vertex++) {
                data.get(vertex * buffer.getNumComponents(), values, vertex * components, components);
            }
        }
        return values;
    }
}
