package dev.mipscope.scene.mesh;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureSampler;

/**
 * One texture of a material, and how it is read.
 *
 * @param name baseColor, metallicRoughness, normal, occlusion, emissive, lightmap, or the name of another map
 * @param uvSet its index among the mesh's UV sets, below {@link Mesh#MAX_UV_SETS}
 * @param readsEveryLayer whether the second UV set's u chooses the face or layer, which is otherwise the first
 */
public record TextureSlot(
        String name,
        StreamedTexture texture,
        int uvSet,
        TextureSampler sampler,
        UvTransform transform,
        boolean readsEveryLayer) {
    public TextureSlot(String name, StreamedTexture texture, int uvSet, TextureSampler sampler, UvTransform transform) {
        this(name, texture, uvSet, sampler, transform, /* readsEveryLayer= */ false);
    }

    /** Returns the factor by which the transform scales areas. */
    public double uvAreaScale() {
        return Math.abs((double) transform.uu() * transform.vv() - (double) transform.uv() * transform.vu());
    }
}
