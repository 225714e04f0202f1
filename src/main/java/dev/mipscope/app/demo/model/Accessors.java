package dev.mipscope.app.demo.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.nio.ByteBuffer;
import java.util.List;

/** Fills a glTF file's one buffer. Each method returns the index of a new accessor. */
record Accessors(GltfBuilder gltf) {
    private static final int UNSIGNED_BYTE = 5121;

    int floats(List<double[]> elements) {
        int components = elements.get(0).length;
        float[] values = new float[elements.size() * components];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) elements.get(i / components)[i % components];
        }
        int index = gltf.floats(components, values);
        ObjectNode accessor = (ObjectNode) gltf.root.path("accessors").path(index);
        for (int component = 0; component < components; component++) {
            float min = Float.POSITIVE_INFINITY;
            float max = Float.NEGATIVE_INFINITY;
            for (int i = component; i < values.length; i += components) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
            accessor.withArrayProperty("min").add(min);
            accessor.withArrayProperty("max").add(max);
        }
        return index;
    }

    int indices(List<Integer> indices) {
        return gltf.integers(1, indices.stream().mapToInt(Integer::intValue).toArray());
    }

    /**
     * Adds JOINTS_0, which gives each vertex two joints: the whole part of {@link Vertex#joint}, and the next joint if
     * there is a fraction.
     */
    int joints(List<Vertex> vertices) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * vertices.size());
        for (Vertex vertex : vertices) {
            int next = vertex.joint() % 1 > 0 ? (int) vertex.joint() + 1 : 0;
            bytes.put((byte) vertex.joint()).put((byte) next).putShort((short) 0);
        }
        return gltf.accessor(gltf.view(bytes.flip()), UNSIGNED_BYTE, 4, bytes.capacity());
    }
}
