package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;
import org.joml.Matrix4fc;

/** A flat mesh that is transformed by {@code shape} and then turned so that its +Z side faces the camera. */
public record Billboard(Matrix4fc shape) implements Motion {
    @Override
    public Animator start(Mesh mesh) {
        return new Animator(mesh) {
            @Override
            void move(AnimationContext context) {
                world.set(context.facing).mul(shape);
                context.root.mul(world, world);
            }
        };
    }
}
