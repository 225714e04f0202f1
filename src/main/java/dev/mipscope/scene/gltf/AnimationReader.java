package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.Animation;
import de.javagl.jgltf.impl.v2.AnimationChannel;
import de.javagl.jgltf.impl.v2.AnimationChannelTarget;
import de.javagl.jgltf.impl.v2.AnimationSampler;
import dev.mipscope.base.EnumWords;
import dev.mipscope.scene.gltf.data.AccessorData;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.motion.KeyframeTrack;
import dev.mipscope.scene.motion.KeyframeTrack.Interpolation;
import dev.mipscope.scene.motion.KeyframeTrack.Property;
import dev.mipscope.scene.motion.Rig;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Reads the animations that play: the first, and each later one that shares no node with those before it. The rest are
 * alternatives, such as a walk and a run. A faulty animation is left out with a warning, as the model is still worth
 * seeing.
 */
final class AnimationReader {
    private final GltfDocument document;
    private final NodeTree nodes;

    private AnimationReader(GltfDocument document, NodeTree nodes) {
        this.document = document;
        this.nodes = nodes;
    }

    static Rig read(GltfDocument document, NodeTree nodes) {
        AnimationReader reader = new AnimationReader(document, nodes);
        List<Animation> animations = SchemaFields.list(document.gltf.getAnimations());
        List<List<KeyframeTrack>> played = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < animations.size(); i++) {
            Animation animation = animations.get(i);
            // A channel with no node belongs to an extension.
            List<AnimationChannel> channels = SchemaFields.list(animation.getChannels()).stream()
                    .filter(channel ->
                            channel.getTarget() != null && channel.getTarget().getNode() != null)
                    .toList();
            List<Integer> targets = channels.stream()
                    .map(channel -> channel.getTarget().getNode())
                    .toList();
            try {
                if (targets.stream().noneMatch(taken::contains)) {
                    played.add(reader.tracks(animation, channels));
                    taken.addAll(targets);
                }
            } catch (GltfException e) {
                document.warn("animation " + i + " is not played: " + e.getMessage());
            }
        }
        return nodes.rig(played);
    }

    private List<KeyframeTrack> tracks(Animation animation, List<AnimationChannel> channels) {
        List<KeyframeTrack> tracks = new ArrayList<>();
        for (AnimationChannel channel : channels) {
            AnimationChannelTarget target = channel.getTarget();
            int node = target.getNode();
            Property property = property(target.getPath());
            if (nodes.node(node).getMatrix() != null && property != Property.WEIGHTS) {
                throw new GltfException("node " + node + " has a matrix, and only a translation, rotation and scale"
                        + " can be animated");
            }
            AnimationSampler sampler =
                    SchemaFields.element(animation.getSamplers(), channel.getSampler(), "its sampler");
            if (property != Property.WEIGHTS || nodes.morphTargetCount(node) > 0) {
                tracks.add(track(node, property, sampler));
            }
        }
        return tracks;
    }

    private KeyframeTrack track(int node, Property property, AnimationSampler sampler) {
        Interpolation interpolation = interpolation(Objects.requireNonNullElse(sampler.getInterpolation(), "LINEAR"));
        AccessorData input = document.accessor(SchemaFields.size(sampler.getInput(), "a sampler's input"))
                .expect("key times", 1, 1, 1);
        int components =
                switch (property) {
                    case TRANSLATION, SCALE -> 3;
                    case ROTATION -> 4;
                    case WEIGHTS -> 1;
                };
        AccessorData output = document.accessor(SchemaFields.size(sampler.getOutput(), "a sampler's output"))
                .expect(EnumWords.of(property), components, components, 0);
        long needed = (long) input.count
                * interpolation.valuesPerKey()
                * (property == Property.WEIGHTS ? nodes.morphTargetCount(node) : 1);
        if (output.count != needed) {
            throw new GltfException(output.name + " has " + output.count + " values, but the " + input.count + " "
                    + interpolation + " keys of " + input.name + " need " + needed);
        }
        float[] seconds = numbers(input);
        for (int key = 1; key < seconds.length; key++) {
            if (seconds[key] < seconds[key - 1]) {
                throw new GltfException("the times in " + input.name + " go backwards at key " + key);
            }
        }
        return new KeyframeTrack(node, property, interpolation, seconds, numbers(output));
    }

    private float[] numbers(AccessorData data) {
        document.budget.spendOnNumbers((long) data.count * data.components);
        float[] numbers = new float[data.count * data.components];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = (float) data.get(i / data.components, i % data.components);
            if (!Float.isFinite(numbers[i])) {
                throw new GltfException(data.name + " holds " + numbers[i] + " in element " + i / data.components);
            }
        }
        return numbers;
    }

    private static Property property(String path) {
        for (Property property : Property.values()) {
            if (EnumWords.of(property).equals(path)) {
                return property;
            }
        }
        throw new GltfException("a channel's path is " + path + ", not translation, rotation, scale or weights");
    }

    private static Interpolation interpolation(String word) {
        for (Interpolation interpolation : Interpolation.values()) {
            if (interpolation.name().equalsIgnoreCase(word)) {
                return interpolation;
            }
        }
        throw new GltfException("a sampler's interpolation is " + word + ", not LINEAR, STEP or CUBICSPLINE");
    }
}
