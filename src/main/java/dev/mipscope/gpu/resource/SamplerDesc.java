package dev.mipscope.gpu.resource;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.api.TextureSampler.Wrap;

/**
 * How a texture is filtered and wrapped.
 *
 * @param anisotropy the most samples along the footprint; 1 is off
 * @param anisotropyIsOptional whether a software rasteriser, where anisotropy is very slow, draws without it. Pixels
 *     are counted with it all the same
 * @param comparesDepth whether it is a shadow sampler, which passes when the reference is at least the stored depth
 */
public record SamplerDesc(
        Filter magFilter,
        Filter minFilter,
        Filter mipFilter,
        Wrap wrapU,
        Wrap wrapV,
        int anisotropy,
        boolean anisotropyIsOptional,
        boolean comparesDepth) {

    /** Describes a sampler whose anisotropy every device applies, as far as it can. */
    public SamplerDesc(
            Filter magFilter,
            Filter minFilter,
            Filter mipFilter,
            Wrap wrapU,
            Wrap wrapV,
            int anisotropy,
            boolean comparesDepth) {
        this(magFilter, minFilter, mipFilter, wrapU, wrapV, anisotropy, false, comparesDepth);
    }

    /** Describes the sampler that a host asks for, before its texture's group and the anisotropy setting adjust it. */
    public static SamplerDesc of(TextureSampler sampler) {
        return new SamplerDesc(
                sampler.magFilter(),
                sampler.minFilter(),
                sampler.mipFilter(),
                sampler.wrapU(),
                sampler.wrapV(),
                1,
                false);
    }

    public static SamplerDesc clamped(Filter filter) {
        return new SamplerDesc(filter, filter, Filter.POINT, Wrap.CLAMP, Wrap.CLAMP, 1, false);
    }
}
