package dev.mipscope.streaming.policy;

import dev.mipscope.config.MinMagFilter;
import dev.mipscope.config.MipFilter;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.SamplerDesc.Filter;

/** Picks one texture's sampler, and remembers the last answer since draws ask every frame. */
public final class SamplerChoice {
    private final Gpu gpu;
    private final TexturePolicy policy;
    private SamplerDesc lastWish = SamplerDesc.clamped(Filter.LINEAR);
    private Descriptor lastSampler;

    public SamplerChoice(Gpu gpu, TexturePolicy policy) {
        this.gpu = gpu;
        this.policy = policy;
        this.lastSampler = gpu.sampler(filtered(lastWish, policy));
    }

    public Descriptor of(SamplerDesc wish) {
        if (!wish.equals(lastWish)) {
            lastWish = wish;
            lastSampler = gpu.sampler(filtered(wish, policy));
        }
        return lastSampler;
    }

    /** Point filtering wins, whether the material or the group asks for it. */
    private static SamplerDesc filtered(SamplerDesc wish, TexturePolicy policy) {
        boolean point = policy.group().minMagFilter() == MinMagFilter.POINT;
        Filter minFilter = point ? Filter.POINT : wish.minFilter();
        Filter magFilter = point ? Filter.POINT : wish.magFilter();
        return new SamplerDesc(
                magFilter,
                minFilter,
                policy.group().mipFilter() == MipFilter.POINT ? Filter.POINT : wish.mipFilter(),
                wish.wrapU(),
                wish.wrapV(),
                minFilter == Filter.LINEAR && magFilter == Filter.LINEAR ? policy.anisotropy() : 1,
                policy.anisotropyIsAuto(),
                false);
    }
}
