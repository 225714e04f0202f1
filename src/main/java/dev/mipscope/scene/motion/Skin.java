package dev.mipscope.scene.motion;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** The joints that deform a mesh, in the order that its vertices index them. */
public record Skin(List<Joint> joints) {
    /** A joint's node, and the matrix from the mesh's space to the node's space in the bind pose. */
    public record Joint(int node, Matrix4fc inverseBind) {}

    public boolean isMovedBy(Rig rig) {
        return joints.stream().anyMatch(joint -> rig.moves(joint.node()));
    }

    /** Returns the skinning matrix of each joint, from the mesh's space to the model's. */
    public Matrix4f[] palette(Pose pose) {
        Matrix4f[] palette = joints.stream().map(joint -> new Matrix4f()).toArray(Matrix4f[]::new);
        fill(palette, pose);
        return palette;
    }

    void fill(Matrix4f[] palette, Pose pose) {
        for (int i = 0; i < palette.length; i++) {
            pose.world(joints.get(i).node()).mul(joints.get(i).inverseBind(), palette[i]);
        }
    }

    /** Returns the largest scale of any joint relative to the rest pose. */
    float largestScale(Pose pose) {
        float largestScale = 0;
        for (int i = 0; i < joints.size(); i++) {
            int node = joints.get(i).node();
            float atRest = Animator.scaleOf(pose.restWorld(node));
            largestScale = Math.max(largestScale, atRest > 0 ? Animator.scaleOf(pose.world(node)) / atRest : 1);
        }
        return largestScale;
    }
}
