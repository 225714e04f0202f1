package dev.mipscope.scene.motion;

import dev.mipscope.scene.Mesh;

/** A rigid mesh that follows an animated node. */
public record Carried(int node) implements Motion {
    @Override
    public Mover start(Mesh mesh) {
        return new Mover(mesh) {
            @Override
            void move(Moment moment) {
                moment.root.mul(moment.pose.world(node), world);
            }
        };
    }
}
