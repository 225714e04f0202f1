package dev.mipscope.scene.gltf;

import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.MemoryBudget;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.motion.Emitter;
import java.util.ArrayList;
import java.util.List;

/** Finds the particle emitters in the extras of the shown nodes. */
final class EmitterReader {
    private static final int MAX_PARTICLES = 10_000;
    private static final double MAX_VALUE = 1e6;
    private static final double MIN_LIFE_SECONDS = 0.001;

    /** An emitter, its quads, and the index of the material that they are drawn with. */
    record Found(String name, Emitter emitter, Mesh mesh, int material) {}

    private EmitterReader() {}

    static List<Found> read(GltfDocument document, NodeTree nodes, MemoryBudget budget) {
        List<Found> found = new ArrayList<>();
        for (int node : nodes.shown()) {
            Extras extras = Extras.of(document, nodes.node(node), "nodes", node, "emitter");
            extras.object("emitter", "material", "count", "lifeSeconds", "radius", "riseSpeed", "startSize", "endSize")
                    .ifPresent(fields -> {
                        Emitter emitter = emitter(node, fields);
                        // Four vertices for each particle, in the mesh and again as they are drawn.
                        budget.spendOnVertices(8L * emitter.count());
                        found.add(new Found(
                                SchemaFields.name(nodes.node(node), "node" + node)
                                        + (nodes.node(node).getMesh() == null ? "" : "#particles"),
                                emitter,
                                emitter.mesh(),
                                fields.index("material", document.gltf.getMaterials(), "material")));
                    });
        }
        return found;
    }

    private static Emitter emitter(int node, Extras fields) {
        return new Emitter(
                node,
                fields.whole("count", 40, 1, MAX_PARTICLES),
                fields.number("lifeSeconds", 1.2f, MIN_LIFE_SECONDS, MAX_VALUE),
                fields.number("radius", 0.3f, 0, MAX_VALUE),
                fields.number("riseSpeed", 1, -MAX_VALUE, MAX_VALUE),
                fields.number("startSize", 0.5f, 0, MAX_VALUE),
                fields.number("endSize", 0.1f, 0, MAX_VALUE));
    }
}
