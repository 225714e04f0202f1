package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.impl.v2.Node;
import dev.mipscope.api.Bounds;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Clusterer;
import dev.mipscope.scene.mesh.IndexedGeometry;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.motion.Deformation;
import dev.mipscope.scene.motion.Motion;
import dev.mipscope.scene.motion.Pose;
import dev.mipscope.scene.motion.Rig;
import dev.mipscope.scene.motion.RigidMotion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The primitives that the shown nodes draw, each decoded and clustered once however often it is placed. */
final class PrimitiveInstances {
    /**
     * Clusters are split down to this share of the scene's diagonal, over which view distance usually changes little.
     */
    private static final double CLUSTER_SHARE_OF_SCENE = 1.0 / 16;

    /** One primitive on one node. */
    record Instance(
            String name,
            IndexedGeometry geometry,
            PlannedMaterial material,
            Matrix4f world,
            boolean skinned,
            @Nullable Motion motion) {}

    /** What a primitive's decoded vertices depend on. Instances with equal variants share them. */
    private record Variant(
            int mesh,
            int primitive,
            List<Float> morphWeights,
            boolean morphs,
            @Nullable SkinReader skin) {}

    private final GltfDocument document;
    private final NodeTree nodes;
    private final PrimitiveReader reader;
    private final Rig rig;
    private final Pose rest;
    private final Function<@Nullable Integer, PlannedMaterial> materials;
    private final Map<Integer, SkinReader> skins = new HashMap<>();
    private final Map<Variant, Optional<PrimitiveReader.Decoded>> decoded = new HashMap<>();
    private final List<Instance> instances = new ArrayList<>();
    private final List<Bounds> boxes = new ArrayList<>();
    private final List<Bounds> skyBoxes = new ArrayList<>();

    PrimitiveInstances(
            GltfDocument document,
            NodeTree nodes,
            Rig rig,
            List<EmitterReader.NodeEmitter> emitters,
            Function<@Nullable Integer, PlannedMaterial> materials) {
        this.materials = materials;
        this.rig = rig;
        rest = new Pose(rig);
        this.document = document;
        this.nodes = nodes;
        reader = new PrimitiveReader(document);
        try (reader) {
            drawnNodes(document, nodes).forEach(this::add);
        }
        for (EmitterReader.NodeEmitter found : emitters) {
            int node = found.emitter().node();
            boxes.add(place(found.mesh().bounds(), new Matrix4f(nodes.world(node)), node));
        }
        if (instances.isEmpty() && emitters.isEmpty()) {
            throw new GltfException("its scene has nothing to draw");
        }
    }

    List<Instance> all() {
        return instances;
    }

    /** Returns the bounds of everything but the sky, or of the sky if there is nothing else. */
    Bounds bounds() {
        return Boxes.union(boxes.isEmpty() ? skyBoxes : boxes);
    }

    /** Builds a mesh for each geometry, in parallel, clustered finely enough for its largest instance. */
    Map<IndexedGeometry, Mesh> cluster() {
        Map<IndexedGeometry, Float> largestScales = new HashMap<>();
        for (Instance instance : instances) {
            Vector3f scale = instance.world().getScale(new Vector3f());
            largestScales.merge(instance.geometry(), scale.get(scale.maxComponent()), Math::max);
        }
        double maxSpread = new Vector3d(Boxes.size(bounds())).length() * CLUSTER_SHARE_OF_SCENE;
        return largestScales.entrySet().parallelStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        scaled -> Clusterer.cluster(
                                scaled.getKey(),
                                scaled.getValue() > 0 ? maxSpread / scaled.getValue() : Double.MAX_VALUE)));
    }

    /** Returns the shown nodes that have a mesh, and charges the heap budget for their objects. */
    static List<Integer> drawnNodes(GltfDocument document, NodeTree nodes) {
        List<Integer> drawn = nodes.shown().stream()
                .filter(node -> nodes.node(node).getMesh() != null)
                .toList();
        document.budget.spendOnObjects(drawn.stream()
                .mapToLong(node -> primitives(document, nodes.node(node)).size())
                .sum());
        return drawn;
    }

    static List<MeshPrimitive> primitives(GltfDocument document, Node node) {
        return SchemaFields.list(mesh(document, node).getPrimitives());
    }

    /** Returns the name of the object for one of a node's primitives, before it is made unique. */
    static String name(Node node, int nodeIndex, int primitive, int primitiveCount) {
        return SchemaFields.name(node, "node" + nodeIndex) + (primitiveCount == 1 ? "" : "#" + primitive);
    }

    private static de.javagl.jgltf.impl.v2.Mesh mesh(GltfDocument document, Node node) {
        return SchemaFields.element(document.gltf.getMeshes(), node.getMesh(), "mesh");
    }

    private void add(int index) {
        Node node = nodes.node(index);
        List<MeshPrimitive> primitives = primitives(document, node);
        List<Float> weights = SchemaFields.list(
                node.getWeights() == null ? mesh(document, node).getWeights() : node.getWeights());
        SkinReader skin = node.getSkin() == null
                ? null
                : skins.computeIfAbsent(node.getSkin(), key -> new SkinReader(document, nodes, rig, rest, key));
        // A skinned mesh is placed by its joints alone.
        Matrix4f world = skin == null ? new Matrix4f(nodes.world(index)) : new Matrix4f();
        for (int i = 0; i < primitives.size(); i++) {
            MeshPrimitive primitive = primitives.get(i);
            String name = name(node, index, i, primitives.size());
            Optional<PrimitiveReader.Decoded> read = decoded.computeIfAbsent(
                    new Variant(node.getMesh(), i, weights, rig.morphs(index), skin),
                    variant -> reader.read(
                            primitive,
                            weights,
                            variant.morphs(),
                            skin,
                            () -> materials.apply(primitive.getMaterial()).uvSets()));
            if (read.isEmpty()) {
                document.warn("primitive " + i + " of mesh " + node.getMesh() + " has too few positions to draw");
                continue;
            }
            IndexedGeometry geometry = read.get().geometry();
            PlannedMaterial material = materials.apply(primitive.getMaterial());
            (material.isSky() ? skyBoxes : boxes).add(place(geometry.bounds(), world, index));
            instances.add(new Instance(
                    name, geometry, material, world, skin != null, motion(index, read.get(), skin != null)));
        }
    }

    private @Nullable Motion motion(int node, PrimitiveReader.Decoded primitive, boolean skinned) {
        if (primitive.deformable() != null) {
            document.budget.spendOnVertices(primitive.geometry().vertices().length / Mesh.FLOATS_PER_VERTEX);
            return new Deformation(primitive.deformable(), node);
        }
        // A skinned mesh counts as dynamic even if no animation moves its joints.
        if (skinned) {
            return new RigidMotion(Rig.NO_NODE);
        }
        return rig.moves(node) ? new RigidMotion(node) : null;
    }

    /** Returns a box in world space, or throws if the node places it too far from the origin. */
    private static Bounds place(Bounds box, Matrix4f world, int node) {
        Vector3f min = new Vector3f();
        Vector3f max = new Vector3f();
        world.transformAab(Boxes.min(box), Boxes.max(box), min, max);
        if (!(Math.max(min.length(), max.length()) <= 2 * PrimitiveReader.MAX_COORDINATE)) {
            throw new GltfException(
                    "node " + node + " places its mesh past the coordinate limit of " + PrimitiveReader.MAX_COORDINATE);
        }
        return Boxes.of(min, max);
    }
}
