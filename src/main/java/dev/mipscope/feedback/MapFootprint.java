package dev.mipscope.feedback;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.gpu.resource.SamplerDesc;

/**
 * All that decides the level of detail at which a pixel reads one map of a material. The translation of the map's UVs
 * has no effect on that level, and so is left out.
 *
 * @param uvSet the mesh's UV set that the map is read at, after {@code u' = uu * u + uv * v} and
 *     {@code v' = vu * u + vv * v}
 * @param width the width of the source's mip 0, in texels
 * @param mipBias what the mip filter adds to the level before it is rounded down
 */
public record MapFootprint(
        int uvSet, float uu, float uv, float vu, float vv, int width, int height, int anisotropy, float mipBias) {
    public MapFootprint(int uvSet, UvTransform map, int width, int height, SamplerDesc sampler) {
        this(uvSet, map.uu(), map.uv(), map.vu(), map.vv(), width, height, sampler.anisotropy(), mipBias(sampler));
    }

    /** A point mip filter reads the nearest level, and a linear one starts at the finer of two. */
    static float mipBias(SamplerDesc sampler) {
        return sampler.mipFilter() == TextureSampler.Filter.POINT ? 0.5f : 0;
    }

    /** Writes the four floats that {@code feedbackLevel} in {@code feedback.glsl} takes as its {@code source}. */
    public void writeSource(float[] block, int at) {
        block[at] = width;
        block[at + 1] = height;
        block[at + 2] = anisotropy;
        block[at + 3] = mipBias;
    }
}
