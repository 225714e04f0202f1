package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.Node;
import dev.mipscope.base.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns each instance of a node's mesh into a child of that node, so that it is culled and streamed on its own. */
public final class GpuInstancing {
    static final String EXTENSION = "EXT_mesh_gpu_instancing";

    private record Extension(@Nullable Map<String, Integer> attributes) {}

    private GpuInstancing() {}

    public static void expand(GltfDocument document) {
        List<Node> nodes = SchemaFields.list(document.gltf.getNodes());
        for (int index = 0, stated = nodes.size(); index < stated; index++) {
            Node node = nodes.get(index);
            Map<String, Integer> attributes = Json.extension(node, EXTENSION, Extension.class)
                    .map(Extension::attributes)
                    .orElse(Map.of());
            if (node.getMesh() == null || attributes.isEmpty()) {
                continue;
            }
            int count = document.accessor(attributes.values().iterator().next()).count;
            MemoryBudget.checkNodes((long) nodes.size() + count);
            document.budget.spendOnNodes(count);
            List<Integer> children = new ArrayList<>(SchemaFields.list(node.getChildren()));
            for (int i = 0; i < count; i++) {
                Node instance = new Node();
                instance.setName(SchemaFields.name(node, "node" + index) + "@" + i);
                instance.setMesh(node.getMesh());
                instance.setSkin(node.getSkin());
                instance.setWeights(SchemaFields.list(node.getWeights()).isEmpty() ? null : node.getWeights());
                instance.setTranslation(element(document, attributes, "TRANSLATION", 3, i, count));
                instance.setRotation(element(document, attributes, "ROTATION", 4, i, count));
                instance.setScale(element(document, attributes, "SCALE", 3, i, count));
                children.add(nodes.size());
                nodes.add(instance);
            }
            node.setMesh(null);
            node.setChildren(children.isEmpty() ? null : children);
        }
    }

    private static float @Nullable [] element(
            GltfDocument document, Map<String, Integer> attributes, String name, int components, int index, int count) {
        Integer accessor = attributes.get(name);
        if (accessor == null) {
            return null;
        }
        AccessorData data = document.accessor(accessor).expect("the instances' " + name, components, components, count);
        float[] values = new float[components];
        for (int i = 0; i < components; i++) {
            values[i] = (float) data.get(index, i);
            // The schema's setter refuses a rotation that rounding has left just past 1.
            values[i] = components == 4 ? Scalars.clamp(values[i], -1, 1) : values[i];
        }
        return values;
    }
}
