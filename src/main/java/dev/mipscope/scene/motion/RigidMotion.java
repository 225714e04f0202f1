package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;

/** A rigid mesh that follows an animated node. */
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
