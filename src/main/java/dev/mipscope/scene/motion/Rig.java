package dev.mipscope.scene.motion;

import java.util.BitSet;
import java.util.List;
import org.joml.Matrix4fc;

/** A model's nodes and the animations that play on them. Immutable. */
public final class Rig {
    /** Stands for a root's parent, and for the model's own space. */
    public static final int NO_NODE = -1;

    public static final Rig NONE = new Rig(List.of(), List.of(), List.of());

    /**
     * A node in its rest pose.
     *
     * @param trs its translation, rotation and scale, as ten numbers
     */
    public record Node(int parent, Matrix4fc local, Matrix4fc world, List<Float> trs) {}

    final List<Node> nodes;
    final KeyframeTrack[] tracks;

    /** For each track, the length of the animation that it belongs to. */
    final float[] loopSeconds;

    /** The nodes that move, parents first. */
    final int[] moving;

    /** The nodes whose own translation, rotation or scale has a track. */
    final BitSet driven = new BitSet();

    private final BitSet moved = new BitSet();
    private final BitSet morphed = new BitSet();

    /** Each animation is a list of tracks, and loops independently of the others. */
    public Rig(List<Node> nodes, List<Integer> parentsFirst, List<List<KeyframeTrack>> animations) {
        this.nodes = List.copyOf(nodes);
        tracks = animations.stream().flatMap(List::stream).toArray(KeyframeTrack[]::new);
        loopSeconds = new float[tracks.length];
        int next = 0;
        for (List<KeyframeTrack> animation : animations) {
            float seconds = animation.stream().map(KeyframeTrack::endSeconds).reduce(0f, Math::max);
            for (KeyframeTrack track : animation) {
                loopSeconds[next++] = seconds;
                (track.property == KeyframeTrack.Property.WEIGHTS ? morphed : driven).set(track.node);
            }
        }
        for (int node : parentsFirst) {
            moved.set(node, driven.get(node) || moves(nodes.get(node).parent()));
        }
        moving = parentsFirst.stream().filter(moved::get).mapToInt(node -> node).toArray();
    }

    /** Returns whether an animation moves the node or one of its ancestors. */
    public boolean moves(int node) {
        return node != NO_NODE && moved.get(node);
    }

    /** Returns whether an animation drives the node's morph weights. */
    public boolean morphs(int node) {
        return morphed.get(node);
    }
}
