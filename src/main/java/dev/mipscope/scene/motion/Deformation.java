package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;

/** A morphed or skinned mesh. The node supplies its morph weights and, unless it is skinned, its transform. */
public record Deformation(DeformableMesh shape, int node) implements Motion {
    @Override
    public Animator start(Mesh mesh) {
        return new Deformer(mesh, shape, node);
    }
}
