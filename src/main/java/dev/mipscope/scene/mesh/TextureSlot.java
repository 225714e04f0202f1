package dev.mipscope.scene.mesh;

import dev.mipscope.api.StreamedTexture;

/**
 * One texture of a material, and how it is read.
 *
 * @param name baseColor, metallicRoughness, normal, occlusion, emissive or lightmap
 * @param uvSet 0 or 1
 */
public record TextureSlot(String name, StreamedTexture texture, int uvSet, Sampler sampler, UvTransform transform) {}
