package dev.mipscope.scene.assimp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AIVertexWeight;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.StructBuffer;

/** Writes one of Assimp's meshes, whose faces are all of one kind, as a glTF primitive. */
final class MeshConverter {

    /** glTF's primitive mode, indexed by a face's number of corners: points, lines or triangles. Index 0 is unused. */
    private static final List<Integer> MODES_BY_CORNERS = List.of(0, 0, 1, 4);

    private static final int JOINTS_PER_VERTEX = 4;

    private MeshConverter() {}

    /**
     * Writes a mesh's data, and returns its primitive. In a skinned mesh, the bones are the joints from
     * {@code firstJoint} on, and vertices without a bone use joint 0.
     */
    static ObjectNode write(AIMesh mesh, boolean skinned, int firstJoint, GltfBuilder gltf) {
        ObjectNode primitive = GltfBuilder.object();
        ObjectNode attributes = primitive.putObject("attributes");
        if (mesh.mNumVertices() == 0) {
            return primitive;
        }
        attributes.put("POSITION", gltf.floats(3, floats(mesh.mVertices(), 3)));
        put(attributes, "NORMAL", mesh.mNormals(), 3, gltf);
        put(attributes, "COLOR_0", mesh.mColors(0), 3, gltf);
        for (int set = 0; set < Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS; set++) {
            StructBuffer<?, ?> source = mesh.mTextureCoords(set);
            if (source != null) {
                float[] uvs = floats(source, 2);
                // OBJ and FBX count v from the bottom of the image.
                for (int v = 1; v < uvs.length; v += 2) {
                    uvs[v] = 1 - uvs[v];
                }
                attributes.put("TEXCOORD_" + set, gltf.floats(2, uvs));
            }
        }
        if (skinned) {
            putWeights(attributes, mesh, firstJoint, gltf);
        }
        if (mesh.mNumFaces() == 0) {
            return primitive.put("mode", 0);
        }
        int corners = mesh.mFaces().get(0).mNumIndices();
        int[] indices = new int[mesh.mNumFaces() * corners];
        int at = 0;
        for (AIFace face : mesh.mFaces()) {
            face.mIndices().get(indices, at, corners);
            at += corners;
        }
        return primitive.put("mode", MODES_BY_CORNERS.get(corners)).put("indices", gltf.integers(1, indices));
    }

    /** Returns the name of each UV set, which is "" where it has none. */
    static List<String> uvSetNames(AIMesh mesh) {
        PointerBuffer names = mesh.mTextureCoordsNames();
        return AssimpValues.list(
                names, address -> address == MemoryUtil.NULL ? "" : AssimpValues.text(AIString.create(address)));
    }

    private static void putWeights(ObjectNode attributes, AIMesh mesh, int firstJoint, GltfBuilder gltf) {
        int[] joints = new int[mesh.mNumVertices() * JOINTS_PER_VERTEX];
        float[] weights = new float[joints.length];
        int[] used = new int[mesh.mNumVertices()];
        int joint = firstJoint;
        for (AIBone bone : AssimpValues.list(mesh.mBones(), AIBone::create)) {
            for (int i = 0; i < bone.mNumWeights(); i++) {
                AIVertexWeight influence = bone.mWeights().get(i);
                if (influence.mWeight() > 0 && used[influence.mVertexId()] < JOINTS_PER_VERTEX) {
                    int slot = influence.mVertexId() * JOINTS_PER_VERTEX + used[influence.mVertexId()]++;
                    joints[slot] = joint;
                    weights[slot] = influence.mWeight();
                }
            }
            joint++;
        }
        for (int vertex = 0; vertex < used.length; vertex++) {
            if (used[vertex] == 0) {
                weights[vertex * JOINTS_PER_VERTEX] = 1;
            }
        }
        attributes.put("JOINTS_0", gltf.integers(JOINTS_PER_VERTEX, joints));
        attributes.put("WEIGHTS_0", gltf.floats(JOINTS_PER_VERTEX, weights));
    }

    private static void put(
            ObjectNode attributes, String name, @Nullable StructBuffer<?, ?> source, int components, GltfBuilder gltf) {
        if (source != null) {
            attributes.put(name, gltf.floats(components, floats(source, components)));
        }
    }

    /** Copies the first {@code components} floats of each element. */
    private static float[] floats(StructBuffer<?, ?> source, int components) {
        int stride = source.sizeof() / Float.BYTES;
        FloatBuffer all = MemoryUtil.memFloatBuffer(source.address(), source.remaining() * stride);
        float[] values = new float[source.remaining() * components];
        for (int i = 0; i < values.length; i++) {
            values[i] = all.get(i / components * stride + i % components);
        }
        return values;
    }
}
