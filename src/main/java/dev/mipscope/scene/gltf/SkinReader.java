package dev.mipscope.scene.gltf;

import dev.mipscope.scene.gltf.data.AccessorData;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.motion.Pose;
import dev.mipscope.scene.motion.Rig;
import dev.mipscope.scene.motion.Skin;
import dev.mipscope.scene.motion.SkinWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4f;

/** Reads one skin, and the joints and weights of each primitive that uses it. Compared by identity. */
final class SkinReader {
    private record AttributeSet(AccessorData joints, AccessorData weights) {}

    private final GltfDocument document;
    private final Skin skin;
    private final Matrix4f[] restPalette;
    private final boolean animated;

    SkinReader(GltfDocument document, NodeTree nodes, Rig rig, Pose rest, int index) {
        this.document = document;
        var source = SchemaFields.element(document.gltf.getSkins(), index, "skin");
        List<Integer> jointNodes = SchemaFields.list(source.getJoints());
        jointNodes.forEach(nodes::node);
        AccessorData inverseBinds = source.getInverseBindMatrices() == null
                ? null
                : document.accessor(source.getInverseBindMatrices())
                        .expect("inverseBindMatrices", 16, 16, jointNodes.size());
        List<Skin.Joint> joints = new ArrayList<>();
        for (int node : jointNodes) {
            joints.add(
                    new Skin.Joint(node, inverseBinds == null ? new Matrix4f() : matrix(inverseBinds, joints.size())));
        }
        skin = new Skin(List.copyOf(joints));
        restPalette = skin.palette(rest);
        animated = skin.isMovedBy(rig);
    }

    boolean isAnimated() {
        return animated;
    }

    /** Skins vertices into the model's space, with the joints in their rest pose. */
    void poseAtRest(SkinWeights influences, float[] vertices) {
        influences.apply(restPalette, vertices, new Matrix4f());
    }

    /** Reads the joints and normalised weights of the vertices whose indices in the file are {@code sources}. */
    SkinWeights influences(Map<String, Integer> attributes, int fileVertices, int[] sources) {
        List<AttributeSet> sets = sets(attributes, fileVertices);
        int perVertex = 4 * sets.size();
        document.budget.spendOnNumbers(2L * perVertex * sources.length);
        int[] joints = new int[perVertex * sources.length];
        float[] weights = new float[joints.length];
        for (int vertex = 0; vertex < sources.length; vertex++) {
            int first = vertex * perVertex;
            float total = 0;
            for (int i = 0; i < perVertex; i++) {
                AttributeSet set = sets.get(i / 4);
                float weight = (float) set.weights().get(sources[vertex], i % 4);
                if (weight > 0) {
                    joints[first + i] = (int) set.joints().get(sources[vertex], i % 4);
                    SchemaFields.element(skin.joints(), joints[first + i], "joint");
                    weights[first + i] = weight;
                    total += weight;
                }
            }
            for (int i = first; i < first + perVertex && total > 0; i++) {
                weights[i] /= total;
            }
        }
        return new SkinWeights(skin, perVertex, joints, weights);
    }

    private List<AttributeSet> sets(Map<String, Integer> attributes, int fileVertices) {
        List<AttributeSet> sets = new ArrayList<>();
        while (true) {
            Integer joints = attributes.get("JOINTS_" + sets.size());
            Integer weights = attributes.get("WEIGHTS_" + sets.size());
            if (joints == null || weights == null) {
                return sets;
            }
            sets.add(new AttributeSet(
                    document.accessor(joints).expect("JOINTS", 4, 4, fileVertices),
                    document.accessor(weights).expect("WEIGHTS", 4, 4, fileVertices)));
        }
    }

    private static Matrix4f matrix(AccessorData matrices, int element) {
        float[] columns = new float[16];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = (float) matrices.get(element, i);
        }
        return new Matrix4f().set(columns);
    }
}
