package dev.mipscope.app.demo.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Fills a glTF file's one buffer. Each method returns the index of a new accessor. */
final class Accessors {
    private static final int UNSIGNED_BYTE = 5121;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;

    private final ObjectNode root;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    Accessors(ObjectNode root) {
        this.root = root;
    }

    int floats(List<double[]> elements) {
        int components = elements.get(0).length;
        ByteBuffer bytes = allocate(elements.size() * components);
        for (double[] element : elements) {
            for (double part : element) {
                bytes.putFloat((float) part);
            }
        }
        String type = components == 1 ? "SCALAR" : components == 16 ? "MAT4" : "VEC" + components;
        int index = add(bytes, FLOAT, type, elements.size());
        ObjectNode accessor = (ObjectNode) root.path("accessors").path(index);
        for (int component = 0; component < components; component++) {
            float min = Float.POSITIVE_INFINITY;
            float max = Float.NEGATIVE_INFINITY;
            for (double[] element : elements) {
                min = Math.min(min, (float) element[component]);
                max = Math.max(max, (float) element[component]);
            }
            accessor.withArrayProperty("min").add(min);
            accessor.withArrayProperty("max").add(max);
        }
        return index;
    }

    int indices(List<Integer> indices) {
        ByteBuffer bytes = allocate(indices.size());
        indices.forEach(bytes::putInt);
        return add(bytes, UNSIGNED_INT, "SCALAR", indices.size());
    }

    /** Adds JOINTS_0, which names the two joints that each {@link Vertex#joint} lies between. */
    int joints(List<Vertex> vertices) {
        ByteBuffer bytes = allocate(vertices.size());
        for (Vertex vertex : vertices) {
            int next = vertex.joint() % 1 > 0 ? (int) vertex.joint() + 1 : 0;
            bytes.put((byte) vertex.joint()).put((byte) next).putShort((short) 0);
        }
        return add(bytes, UNSIGNED_BYTE, "VEC4", vertices.size());
    }

    byte[] bytes() {
        return buffer.toByteArray();
    }

    private int add(ByteBuffer bytes, int componentType, String type, int count) {
        int index = root.path("accessors").size();
        root.withArrayProperty("bufferViews")
                .addObject()
                .put("buffer", 0)
                .put("byteOffset", buffer.size())
                .put("byteLength", bytes.capacity());
        buffer.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
        root.withArrayProperty("accessors")
                .addObject()
                .put("bufferView", index)
                .put("componentType", componentType)
                .put("type", type)
                .put("count", count);
        return index;
    }

    private static ByteBuffer allocate(int words) {
        return ByteBuffer.allocate(4 * words).order(ByteOrder.LITTLE_ENDIAN);
    }
}
