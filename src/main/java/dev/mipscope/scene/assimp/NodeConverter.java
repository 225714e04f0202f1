package dev.mipscope.scene.assimp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;

/** Writes the node hierarchy, with the meshes, skins and animations on it. */
final class NodeConverter {
    private final AIScene scene;
    private final MaterialConverter materials;
    private final GltfBuilder gltf;
    private final List<AIMesh> meshes;

    /** All nodes, with parents before their children. */
    private final List<AINode> nodes = new ArrayList<>();

    /** The FBX object of each node, or {@link FbxRecord#NONE}. */
    private final List<FbxRecord> models = new ArrayList<>(List.of(FbxGraph.ROOT));

    private final Map<String, Integer> indexByName = new HashMap<>();

    /**
     * The glTF index of each mesh that has been written, by the indices of the Assimp meshes that are its primitives.
     */
    private final Map<List<Integer>, Integer> meshByParts = new HashMap<>();

    NodeConverter(AIScene scene, Optional<FbxGraph> fbx, MaterialConverter materials, GltfBuilder gltf) {
        this.scene = scene;
        this.materials = materials;
        this.gltf = gltf;
        meshes = AssimpValues.list(scene.mMeshes(), AIMesh::create);
        nodes.add(Objects.requireNonNull(scene.mRootNode()));
        for (int index = 0; index < nodes.size(); index++) {
            indexByName.putIfAbsent(AssimpValues.text(nodes.get(index).mName()), index);
            List<AINode> children = AssimpValues.list(nodes.get(index).mChildren(), AINode::create);
            nodes.addAll(children);
            // Assimp renames nodes that share a name, but keeps their order.
            FbxRecord model = models.get(index);
            models.addAll(fbx.map(graph -> graph.parts(model, "Model"))
                    .filter(parts -> parts.size() == children.size())
                    .orElse(Collections.nCopies(children.size(), FbxRecord.NONE)));
        }
    }

    void write() {
        Set<Integer> animated = AnimationConverter.write(scene, indexByName, gltf);
        int nextChild = 1;
        for (int index = 0; index < nodes.size(); index++) {
            AINode node = nodes.get(index);
            ObjectNode json = GltfBuilder.object().put("name", AssimpValues.text(node.mName()));
            Matrix4f local = AssimpValues.matrix(node.mTransformation());
            if (index == 0) {
                // Keep Assimp's rotation of the root to Y-up, but undo its scaling to centimetres.
                local.normalize3x3();
            }
            if (animated.contains(index)) {
                putTrs(json, local);
            } else {
                json.set("matrix", GltfBuilder.numbers(local.get(new float[16])));
            }
            FbxRecord model = models.get(index);
            if (model.property("Visibility").number(0, 1) == 0) {
                json.putObject("extensions").putObject("KHR_node_visibility").put("visible", false);
            }
            ArrayNode children = json.putArray("children");
            for (int i = 0; i < node.mNumChildren(); i++) {
                children.add(nextChild++);
            }
            IntBuffer meshIndices = node.mMeshes();
            if (meshIndices != null && meshIndices.hasRemaining()) {
                List<Integer> parts = IntStream.range(0, meshIndices.limit())
                        .mapToObj(meshIndices::get)
                        .toList();
                json.put("mesh", meshByParts.computeIfAbsent(parts, key -> mesh(key, model)));
                if (!bones(parts).isEmpty()) {
                    json.put("skin", skin(index, bones(parts)));
                }
            }
            gltf.add("nodes", json);
        }
    }

    private List<AIBone> bones(List<Integer> parts) {
        return parts.stream()
                .flatMap(part -> AssimpValues.list(meshes.get(part).mBones(), AIBone::create).stream())
                .toList();
    }

    private int mesh(List<Integer> parts, FbxRecord model) {
        ObjectNode mesh = GltfBuilder.object();
        boolean skinned = !bones(parts).isEmpty();
        int firstJoint = 1;
        for (int part : parts) {
            AIMesh source = meshes.get(part);
            mesh.withArrayProperty("primitives")
                    .add(MeshConverter.write(source, skinned, firstJoint, gltf)
                            .put("material", materials.index(source, model)));
            firstJoint += source.mNumBones();
        }
        return gltf.add("meshes", mesh);
    }

    /**
     * Writes a skin. glTF places a skinned mesh by its joints alone, so the mesh's own node becomes joint 0, for the
     * vertices that have no bone.
     */
    private int skin(int meshNode, List<AIBone> bones) {
        ObjectNode skin = GltfBuilder.object();
        ArrayNode joints = skin.putArray("joints").add(meshNode);
        float[] inverseBinds = new Matrix4f().get(new float[16 * (1 + bones.size())]);
        for (AIBone bone : bones) {
            AssimpValues.matrix(bone.mOffsetMatrix()).get(inverseBinds, 16 * joints.size());
            joints.add(indexByName.getOrDefault(AssimpValues.text(bone.mName()), meshNode));
        }
        return gltf.add("skins", skin.put("inverseBindMatrices", gltf.floats(16, inverseBinds)));
    }

    private static void putTrs(ObjectNode json, Matrix4f local) {
        Vector3f scale = local.getScale(new Vector3f()).mul(local.determinant3x3() < 0 ? -1 : 1);
        Quaternionf rotation = new Matrix4f(local)
                .scale(local.determinant3x3() < 0 ? -1 : 1)
                .getUnnormalizedRotation(new Quaternionf());
        rotation = rotation.isFinite() ? rotation : rotation.identity();
        json.set("translation", GltfBuilder.numbers(local.m30(), local.m31(), local.m32()));
        json.set("rotation", GltfBuilder.numbers(rotation.x, rotation.y, rotation.z, rotation.w));
        json.set("scale", GltfBuilder.numbers(scale.x, scale.y, scale.z));
    }
}
