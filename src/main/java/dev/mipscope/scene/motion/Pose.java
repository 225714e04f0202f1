package dev.mipscope.scene.motion;

import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** The model-space transforms and morph weights of a rig's nodes at one time. It starts in the rest pose. */
public final class Pose {
    // The offsets of a node's translation, rotation quaternion and scale among its ten floats in trs.
    private static final int TRANSLATION = 0;
    private static final int ROTATION = 3;
    private static final int SCALE = 7;
    private static final Matrix4fc IDENTITY = new Matrix4f();
    private static final float[] NOTHING = {};

    private final Rig rig;
    private final Matrix4f[] movedWorlds;
    private final float[][] trs;
    private final float[][] weights;

    public Pose(Rig rig) {
        this.rig = rig;
        movedWorlds = new Matrix4f[rig.nodes.size()];
        trs = new float[movedWorlds.length][];
        weights = new float[movedWorlds.length][];
        Arrays.fill(weights, NOTHING);
        for (KeyframeTrack track : rig.tracks) {
            if (track.property == KeyframeTrack.Property.WEIGHTS) {
                weights[track.node] = new float[track.width];
            }
        }
        for (int node : rig.moving) {
            movedWorlds[node] = new Matrix4f(rig.nodes.get(node).world());
            trs[node] = array(rig.nodes.get(node).trs());
            KeyframeTrack.normalizeRotation(trs[node], ROTATION);
        }
    }

    /** Poses the nodes for a time since the animations began. */
    void set(double seconds) {
        for (int i = 0; i < rig.tracks.length; i++) {
            KeyframeTrack track = rig.tracks[i];
            double inLoop = rig.loopSeconds[i] > 0 ? seconds % rig.loopSeconds[i] : 0;
            switch (track.property) {
                case TRANSLATION -> track.sample(inLoop, trs[track.node], TRANSLATION);
                case ROTATION -> track.sample(inLoop, trs[track.node], ROTATION);
                case SCALE -> track.sample(inLoop, trs[track.node], SCALE);
                case WEIGHTS -> track.sample(inLoop, weights[track.node], 0);
            }
        }
        for (int node : rig.moving) {
            Matrix4f matrix = movedWorlds[node];
            float[] p = trs[node];
            if (rig.driven.get(node)) {
                matrix.translationRotateScale(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9]);
            } else {
                matrix.set(rig.nodes.get(node).local());
            }
            world(rig.nodes.get(node).parent()).mul(matrix, matrix);
        }
    }

    Matrix4fc world(int node) {
        if (node == Rig.NO_NODE) {
            return IDENTITY;
        }
        return rig.moves(node) ? movedWorlds[node] : restWorld(node);
    }

    Matrix4fc restWorld(int node) {
        return rig.nodes.get(node).world();
    }

    /** Returns a node's morph weights, or an empty array if no animation drives them. */
    float[] weights(int node) {
        return weights[node];
    }

    private static float[] array(List<Float> numbers) {
        float[] array = new float[numbers.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = numbers.get(i);
        }
        return array;
    }
}
