package dev.mipscope.scene.assimp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIQuatKey;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVectorKey;
import org.lwjgl.system.Struct;
import org.lwjgl.system.StructBuffer;

/** Converts Assimp's translation, rotation and scale keys to glTF animations. */
final class AnimationConverter {
    /** The rate that Assimp's documentation suggests when a file states none. */
    private static final double DEFAULT_TICKS_PER_SECOND = 25;

    private final GltfBuilder gltf;
    private final double ticksPerSecond;
    private final ObjectNode json = GltfBuilder.object();

    private AnimationConverter(GltfBuilder gltf, double ticksPerSecond) {
        this.gltf = gltf;
        this.ticksPerSecond = ticksPerSecond > 0 ? ticksPerSecond : DEFAULT_TICKS_PER_SECOND;
    }

    /** Writes all of a scene's animations, and returns the nodes that they drive. */
    static Set<Integer> write(AIScene scene, Map<String, Integer> nodesByName, GltfBuilder gltf) {
        Set<Integer> driven = new HashSet<>();
        for (AIAnimation animation : AssimpValues.list(scene.mAnimations(), AIAnimation::create)) {
            AnimationConverter writer = new AnimationConverter(gltf, animation.mTicksPerSecond());
            for (AINodeAnim keys : AssimpValues.list(animation.mChannels(), AINodeAnim::create)) {
                Integer node = nodesByName.get(AssimpValues.text(keys.mNodeName()));
                if (node != null) {
                    driven.add(node);
                    writer.channel(
                            node, "translation", keys.mPositionKeys(), AIVectorKey::mTime, AnimationConverter::vector);
                    writer.channel(
                            node, "rotation", keys.mRotationKeys(), AIQuatKey::mTime, AnimationConverter::quaternion);
                    writer.channel(node, "scale", keys.mScalingKeys(), AIVectorKey::mTime, AnimationConverter::vector);
                }
            }
            gltf.add("animations", writer.json);
        }
        return driven;
    }

    private <K extends Struct<K>> void channel(
            int node,
            String path,
            @Nullable StructBuffer<K, ?> keys,
            ToDoubleFunction<K> ticks,
            Function<K, float[]> value) {
        if (keys == null || !keys.hasRemaining()) {
            return;
        }
        int components = value.apply(keys.get(0)).length;
        float[] seconds = new float[keys.limit()];
        float[] values = new float[seconds.length * components];
        for (int i = 0; i < seconds.length; i++) {
            seconds[i] = (float) (ticks.applyAsDouble(keys.get(i)) / ticksPerSecond);
            System.arraycopy(value.apply(keys.get(i)), 0, values, i * components, components);
        }
        json.withArrayProperty("channels")
                .addObject()
                .put("sampler", json.withArrayProperty("samplers").size())
                .putObject("target")
                .put("node", node)
                .put("path", path);
        json.withArrayProperty("samplers")
                .addObject()
                .put("input", gltf.floats(1, seconds))
                .put("output", gltf.floats(components, values));
    }

    private static float[] vector(AIVectorKey key) {
        return new float[] {key.mValue().x(), key.mValue().y(), key.mValue().z()};
    }

    private static float[] quaternion(AIQuatKey key) {
        return new float[] {
            key.mValue().x(), key.mValue().y(), key.mValue().z(), key.mValue().w()
        };
    }
}
