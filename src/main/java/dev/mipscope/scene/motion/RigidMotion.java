package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;

/** A rigid mesh that follows an animated node, or only its model if the node is {@link Rig#NO_NODE}. */
public record RigidMotion(int node) implements Motion {
    @Override
    public Animator start(Mesh mesh) {
        return new Animator(mesh) {
            @Override
            void move(AnimationContext context) {
                context.root.mul(context.pose.world(node), world);
            }
        };
    }
}
