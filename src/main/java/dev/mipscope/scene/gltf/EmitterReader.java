package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.Node;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.motion.Emitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the particle emitters in the extras of the shown nodes. */
final class EmitterReader {
    private static final int MAX_PARTICLES = 10_000;
    private static final double MAX_VALUE = 1e6;
    private static final double MIN_LIFE_SECONDS = 0.001;

    /** An emitter, its quads, and the index of the material that they are drawn with. */
    record NodeEmitter(String name, Emitter emitter, Mesh mesh, int material) {}

    private EmitterReader() {}

    static List<NodeEmitter> read(GltfDocument document, NodeTree nodes) {
        List<NodeEmitter> found = new ArrayList<>();
        for (int index : nodes.shown()) {
            Node node = nodes.node(index);
            Optional<Extras> fields = Extras.of(document, node, "nodes", index, "emitter")
                    .object(
                            "emitter",
                            "material",
                            "count",
                            "lifeSeconds",
                            "radius",
                            "riseSpeed",
                            "startSize",
                            "endSize");
            if (fields.isPresent()) {
                Emitter emitter = emitter(index, fields.get());
                // Each particle has four vertices in the mesh, and four more as it is drawn.
                document.budget.spendOnVertices(8L * emitter.count());
                String name = SchemaFields.name(node, "node" + index) + (node.getMesh() == null ? "" : "#particles");
                int material = fields.get().index("material", document.gltf.getMaterials(), "material");
                found.add(new NodeEmitter(name, emitter, emitter.mesh(), material));
            }
        }
        return found;
    }

    private static Emitter emitter(int node, Extras fields) {
        return new Emitter(
                node,
                fields.integer("count", 40, 1, MAX_PARTICLES),
                fields.number("lifeSeconds", 1.2f, MIN_LIFE_SECONDS, MAX_VALUE),
                fields.number("radius", 0.3f, 0, MAX_VALUE),
                fields.number("riseSpeed", 1, -MAX_VALUE, MAX_VALUE),
                fields.number("startSize", 0.5f, 0, MAX_VALUE),
                fields.number("endSize", 0.1f, 0, MAX_VALUE));
    }
}
