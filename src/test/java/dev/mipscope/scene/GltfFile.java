package dev.mipscope.scene;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.mesh.Mesh;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A glTF file under construction. Fragments of JSON may leave names unquoted and use single quotes. */
final class GltfFile {
    static final String PRIMITIVE = "/meshes/0/primitives/0";
    private static final ObjectMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private final ObjectNode root =
            (ObjectNode) parse("{asset:{version:'2.0'}, nodes:[{mesh:0}], meshes:[{primitives:[{attributes:{}}]}]}");
    private final ByteArrayOutputStream bin = new ByteArrayOutputStream();

    /** One node with one primitive that has these positions, as accessor 0, and nothing else. */
    static GltfFile of(float... positions) {
        return new GltfFile().attribute("POSITION", 3, positions);
    }

    /** A quad from (-1, -1) to (1, 1) facing +Z, with UV 0 to 1 and a material whose base colour is wall.png. */
    static GltfFile quad() {
        return of(-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0)
                .attribute("NORMAL", 3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)
                .attribute("TEXCOORD_0", 2, 0, 0, 0, 1, 1, 1, 1, 0)
                .indices(0, 1, 2, 0, 2, 3)
                .set(PRIMITIVE, "{material:0}")
                .set("{images:[{uri:'wall.png'}], textures:[{source:0}]}")
                .set("{materials:[{pbrMetallicRoughness:{baseColorTexture:{index:0}}}]}");
    }

    GltfFile set(String fields) {
        return set("", fields);
    }

    /** Sets fields of the object at a JSON pointer. */
    GltfFile set(String pointer, String fields) {
        ((ObjectNode) root.at(pointer)).setAll((ObjectNode) parse(fields));
        return this;
    }

    GltfFile attribute(String name, int components, float... values) {
        return set(PRIMITIVE + "/attributes", "{" + name + ":" + floats(components, values) + "}");
    }

    GltfFile indices(int... indices) {
        ByteBuffer bytes = allocate(4 * indices.length);
        bytes.asIntBuffer().put(indices);
        return set(PRIMITIVE, "{indices:" + accessor(view(contents(bytes)), 5125, "SCALAR", indices.length) + "}");
    }

    int floats(int components, float... values) {
        ByteBuffer bytes = allocate(4 * values.length);
        bytes.asFloatBuffer().put(values);
        String type = components == 1 ? "SCALAR" : components == 16 ? "MAT4" : "VEC" + components;
        return accessor(view(contents(bytes)), 5126, type, values.length / components);
    }

    int accessor(int view, int componentType, String type, int count) {
        root.withArrayProperty("accessors")
                .addObject()
                .put("bufferView", view)
                .put("componentType", componentType)
                .put("type", type)
                .put("count", count);
        return root.get("accessors").size() - 1;
    }

    int byteView(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return view(bytes);
    }

    int view(byte[] bytes) {
        root.withArrayProperty("bufferViews")
                .addObject()
                .put("buffer", 0)
                .put("byteOffset", bin.size())
                .put("byteLength", bytes.length);
        bin.writeBytes(Arrays.copyOf(bytes, padded(bytes.length)));
        return root.get("bufferViews").size() - 1;
    }

    /** Writes model.gltf and model.bin. */
    Path write(Path folder) throws IOException {
        if (!root.has("buffers")) {
            set("{buffers:[{uri:'model.bin', byteLength:" + bin.size() + "}]}");
        }
        Files.write(folder.resolve("model.bin"), bin.toByteArray());
        return Files.writeString(folder.resolve("model.gltf"), root.toPrettyString());
    }

    Path writeGlb(Path file) throws IOException {
        set("{buffers:[{byteLength:" + bin.size() + "}]}");
        byte[] text = LENIENT.writeValueAsBytes(root);
        byte[] json = Arrays.copyOf(text, padded(text.length));
        Arrays.fill(json, text.length, json.length, (byte) ' ');
        ByteBuffer glb = allocate(28 + json.length + bin.size());
        glb.putInt(0x46546C67).putInt(2).putInt(glb.capacity());
        glb.putInt(json.length).putInt(0x4E4F534A).put(json);
        glb.putInt(bin.size()).putInt(0x004E4942).put(bin.toByteArray());
        return Files.write(file, contents(glb));
    }

    /** One attribute of the vertex at each index in turn. */
    static float[] corners(Mesh mesh, int attribute, int components) {
        float[] values = new float[mesh.indices().length * components];
        for (int i = 0; i < values.length; i++) {
            // Adding zero turns -0 into 0.
            values[i] = mesh.vertices()[
                            mesh.indices()[i / components] * Mesh.FLOATS_PER_VERTEX + attribute + i % components]
                    + 0f;
        }
        return values;
    }

    private static int padded(int length) {
        return (length + 3) / 4 * 4;
    }

    private static ByteBuffer allocate(int sizeBytes) {
        return ByteBuffer.allocate(sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] contents(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.get(0, bytes);
        return bytes;
    }

    private static JsonNode parse(String json) {
        try {
            return LENIENT.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
