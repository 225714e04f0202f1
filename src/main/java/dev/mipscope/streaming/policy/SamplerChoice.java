package dev.mipscope.streaming.policy;

import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.config.MinMagFilter;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;

/** Picks one texture's sampler, and remembers the last answer since draws ask every frame. */
public final class SamplerChoice {
    private final Gpu gpu;
    private final TexturePolicy policy;
    private SamplerDesc lastRequested = SamplerDesc.clamped(Filter.LINEAR);
    private Descriptor lastSampler;

    public SamplerChoice(Gpu gpu, TexturePolicy policy) {
        this.gpu = gpu;
        this.policy = policy;
        this.lastSampler = gpu.sampler(filtered(lastRequested, policy));
    }

    public Descriptor of(SamplerDesc requested) {
        if (!requested.equals(lastRequested)) {
            lastRequested = requested;
            lastSampler = gpu.sampler(filtered(requested, policy));
        }
        return lastSampler;
    }

    /** Applies a policy to a material's sampler. Point filtering wins, whichever of them asks for it. */
    public static SamplerDesc filtered(SamplerDesc requested, TexturePolicy policy) {
        boolean point = policy.group().minMagFilter() == MinMagFilter.POINT;
        Filter minFilter = point ? Filter.POINT : requested.minFilter();
        Filter magFilter = point ? Filter.POINT : requested.magFilter();
        return new SamplerDesc(
                magFilter,
                minFilter,
                policy.group().mipFilter() == Filter.POINT ? Filter.POINT : requested.mipFilter(),
                requested.wrapU(),
                requested.wrapV(),
                minFilter == Filter.LINEAR && magFilter == Filter.LINEAR ? policy.anisotropy() : 1,
                policy.anisotropyIsAuto(),
                false);
    }
}
