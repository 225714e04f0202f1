package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mesh's vertices before animation, with the morph targets and the skin that deform them, in that order. */
public final class DeformableMesh {
    final float[] base;
    final List<MorphTarget> targets;
    final @Nullable SkinWeights influences;
    final boolean faceted;

    /**
     * Takes ownership of the array, which has {@link Mesh}'s layout.
     *
     * @param faceted whether the vertices are unindexed triangles whose face normals are recomputed after deforming
     */
    public DeformableMesh(float[] base, List<MorphTarget> targets, @Nullable SkinWeights influences, boolean faceted) {
        this.base = base;
        this.targets = List.copyOf(targets);
        this.influences = influences;
        this.faceted = faceted;
    }
}
