package dev.mipscope.scene.gltf.data;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** A glTF document with one buffer, under construction. */
public final class GltfBuilder {
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;
    private static final int MAX_BINARY_BYTES = Integer.MAX_VALUE - 16;

    public final ObjectNode root = JsonNodeFactory.instance.objectNode();
    private ByteBuffer binary = ByteBuffer.allocate(0);

    /** Adds an element to one of the top-level lists, and returns its index. */
    public int add(String list, ObjectNode element) {
        return root.withArrayProperty(list).add(element).size() - 1;
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode numbers(float... values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        for (float value : values) {
            array.add(value);
        }
        return array;
    }

    /** Adds an accessor of floats, and returns its index. */
    public int floats(int components, float[] values) {
        int view = reserve((long) values.length * Float.BYTES);
        last(values.length * Float.BYTES).asFloatBuffer().put(values);
        return accessor(view, FLOAT, components, values.length);
    }

    /** Adds an accessor of unsigned integers, and returns its index. */
    public int integers(int components, int[] values) {
        int view = reserve((long) values.length * Integer.BYTES);
        last(values.length * Integer.BYTES).asIntBuffer().put(values);
        return accessor(view, UNSIGNED_INT, components, values.length);
    }

    /** Copies bytes into a new buffer view, and returns its index. */
    public int view(ByteBuffer bytes) {
        int view = reserve(bytes.remaining());
        last(bytes.remaining()).put(bytes);
        return view;
    }

    public ByteBuffer json() {
        root.putObject("asset").put("version", "2.0");
        root.putArray("buffers").addObject().put("byteLength", binary.position());
        return ByteBuffer.wrap(root.toString().getBytes(StandardCharsets.UTF_8));
    }

    public ByteBuffer binary() {
        return binary.duplicate().flip();
    }

    /**
     * Adds an accessor of a whole buffer view, which holds {@code numbers} components in all, and returns its index.
     */
    public int accessor(int view, int componentType, int components, int numbers) {
        return add(
                "accessors",
                object().put("bufferView", view)
                        .put("componentType", componentType)
                        .put("type", components == 1 ? "SCALAR" : components == 16 ? "MAT4" : "VEC" + components)
                        .put("count", numbers / components));
    }

    /** Appends room to the buffer, and returns the index of a new buffer view of it. */
    private int reserve(long sizeBytes) {
        int start = binary.position();
        long end = start + sizeBytes;
        if (end > MAX_BINARY_BYTES) {
            throw new GltfException("its meshes and images are past the limit of 2 GB");
        }
        if (end > binary.capacity()) {
            binary = ByteBuffer.allocate((int) Math.min(end * 3 / 2, MAX_BINARY_BYTES))
                    .put(binary.flip());
        }
        binary.position((int) end);
        return add(
                "bufferViews",
                object().put("buffer", 0).put("byteOffset", start).put("byteLength", sizeBytes));
    }

    private ByteBuffer last(int sizeBytes) {
        return binary.slice(binary.position() - sizeBytes, sizeBytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
