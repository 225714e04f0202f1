package dev.mipscope.scene.gltf.data;

import static org.lwjgl.assimp.Assimp.aiImportFileFromMemory;
import static org.lwjgl.assimp.Assimp.aiReleaseImport;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.system.MemoryUtil;

/**
 * Decodes one Draco stream, in the child process that {@link DracoMain} runs. Assimp offers its decoder only through
 * its glTF reader, so the stream is wrapped in a GLB made here, and Assimp sees none of the model's own JSON or URIs.
 * The attributes are passed as colour sets, which Assimp leaves untouched. It does reorder vertices, so each vertex's
 * original index is stored as its position.
 */
record DracoDecoder(ByteBuffer stream, DracoHeader header) {
    /** The number of colour sets that Assimp supports. */
    static final int MAX_ATTRIBUTES = 8;

    /** An attribute, by its id in the stream. */
    record Attribute(int id, int components) {}

    /** The floats of each requested attribute, in the stream's vertex order, and the 32-bit indices. */
    record Decoded(int vertices, List<ByteBuffer> attributes, ByteBuffer indices) {}

    private static final int POSITION_BYTES = 3 * Float.BYTES;

    /**
     * Decodes the attributes and indices, or returns empty if the stream is damaged. Assimp needs the true vertex
     * count, and encoders that split vertices often leave the old count in the accessors. So if {@code statedVertices}
     * fails, a pass with no attributes counts them.
     */
    Optional<Decoded> decode(List<Attribute> attributes, int statedVertices) {
        return attempt(attributes, Math.min(statedVertices, header.vertices()))
                .or(() -> attempt(List.of(), header.vertices())
                        .flatMap(counted -> attempt(attributes, counted.vertices())));
    }

    private Optional<Decoded> attempt(List<Attribute> attributes, int vertices) {
        ByteBuffer glb = wrap(attributes, vertices);
        AIScene scene = aiImportFileFromMemory(glb, 0, "glb");
        MemoryUtil.memFree(glb);
        if (scene == null) {
            return Optional.empty();
        }
        try {
            AIMesh mesh = AIMesh.create(Objects.requireNonNull(scene.mMeshes()).get(0));
            return mesh.mNumFaces() == header.triangles() ? Optional.of(copy(mesh, attributes)) : Optional.empty();
        } finally {
            aiReleaseImport(scene);
        }
    }

    private static Decoded copy(AIMesh mesh, List<Attribute> attributes) {
        AIVector3D.Buffer positions = mesh.mVertices();
        int[] originalIndices = new int[mesh.mNumVertices()];
        int count = 0;
        for (int vertex = 0; vertex < originalIndices.length; vertex++) {
            originalIndices[vertex] = (int) positions.get(vertex).x();
            count = Math.max(count, originalIndices[vertex] + 1);
        }
        List<ByteBuffer> values = new ArrayList<>();
        for (Attribute attribute : attributes) {
            int sizeBytes = attribute.components() * Float.BYTES;
            var colors = Objects.requireNonNull(mesh.mColors(values.size()));
            ByteBuffer source = MemoryUtil.memByteBuffer(colors);
            ByteBuffer target = allocate(count * sizeBytes);
            for (int vertex = 0; vertex < originalIndices.length; vertex++) {
                target.put(originalIndices[vertex] * sizeBytes, source, vertex * colors.sizeof(), sizeBytes);
            }
            values.add(target);
        }
        ByteBuffer indices = allocate(3 * mesh.mNumFaces() * Integer.BYTES);
        for (AIFace face : mesh.mFaces()) {
            IntBuffer corners = face.mIndices();
            while (corners.hasRemaining()) {
                indices.putInt(originalIndices[corners.get()]);
            }
        }
        return new Decoded(count, values, indices);
    }

    private ByteBuffer wrap(List<Attribute> attributes, int vertices) {
        StringBuilder accessors = new StringBuilder();
        StringBuilder sets = new StringBuilder();
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < attributes.size(); i++) {
            accessors.append(", {\"componentType\":5126, \"type\":\"VEC"
                    + attributes.get(i).components() + "\", \"count\":" + vertices + "}");
            sets.append(", \"COLOR_" + i + "\":" + (2 + i));
            ids.add("\"COLOR_" + i + "\":" + attributes.get(i).id());
        }
        int positionsBytes = vertices * POSITION_BYTES;
        int binaryBytes = positionsBytes + (stream.capacity() + 3) / 4 * 4;
        String text = String.format(
                Locale.ROOT,
                """
                {"asset":{"version":"2.0"}, "extensionsUsed":["%1$s"], "extensionsRequired":["%1$s"],
                 "scene":0, "scenes":[{"nodes":[0]}], "nodes":[{"mesh":0}], "buffers":[{"byteLength":%2$d}],
                 "bufferViews":[{"buffer":0, "byteLength":%3$d}, {"buffer":0, "byteOffset":%3$d, "byteLength":%4$d}],
                 "accessors":[{"componentType":5125, "type":"SCALAR", "count":%5$d},
                   {"bufferView":0, "componentType":5126, "type":"VEC3", "count":%6$d} %7$s],
                 "meshes":[{"primitives":[{"indices":0, "attributes":{"POSITION":1 %8$s},
                   "extensions":{"%1$s":{"bufferView":1, "attributes":{%9$s}}}}]}]}""",
                Draco.EXTENSION,
                binaryBytes,
                positionsBytes,
                stream.capacity(),
                3 * header.triangles(),
                vertices,
                accessors,
                sets,
                String.join(", ", ids));
        byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.US_ASCII);
        ByteBuffer glb = MemoryUtil.memCalloc(
                GltfChunks.HEADER_BYTES + 2 * GltfChunks.CHUNK_HEADER_BYTES + json.length + binaryBytes);
        glb.putInt(GltfChunks.GLB_MAGIC).putInt(2).putInt(glb.capacity());
        glb.putInt(json.length).putInt(GltfChunks.JSON_CHUNK).put(json);
        glb.putInt(binaryBytes).putInt(GltfChunks.BINARY_CHUNK);
        for (int vertex = 0; vertex < vertices; vertex++) {
            glb.putFloat(vertex).putFloat(0).putFloat(0);
        }
        return glb.put(glb.position(), stream, 0, stream.capacity()).clear();
    }

    private static ByteBuffer allocate(int sizeBytes) {
        return ByteBuffer.allocate(sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
