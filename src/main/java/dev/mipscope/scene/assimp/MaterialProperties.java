package dev.mipscope.scene.assimp;

import static org.lwjgl.assimp.Assimp._AI_MATKEY_TEXTURE_BASE;
import static org.lwjgl.assimp.Assimp.aiGetMaterialFloatArray;
import static org.lwjgl.assimp.Assimp.aiGetMaterialString;

import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIString;
import org.lwjgl.system.MemoryStack;

/** Reads the properties of an Assimp material or, given a texture type other than none, of one of its maps. */
record MaterialProperties(AIMaterial material, int textureType) {
    MaterialProperties map(int type) {
        return new MaterialProperties(material, type);
    }

    /** Returns the path of the map's image, or "" if there is no such map. */
    String path() {
        return text(_AI_MATKEY_TEXTURE_BASE).strip();
    }

    String text(String key) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            AIString value = AIString.calloc(stack);
            aiGetMaterialString(material, key, textureType, 0, value);
            return AssimpValues.text(value);
        }
    }

    float number(String key, float fallback) {
        return numbers(key, fallback)[0];
    }

    /** Reads as many numbers as {@code fallback} has, and uses its value for any that is absent or not finite. */
    float[] numbers(String key, float... fallback) {
        float[] values = fallback.clone();
        aiGetMaterialFloatArray(material, key, textureType, 0, values, new int[] {values.length});
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.isFinite(values[i]) ? values[i] : fallback[i];
        }
        return values;
    }
}
