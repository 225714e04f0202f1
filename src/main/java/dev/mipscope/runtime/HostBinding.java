package dev.mipscope.runtime;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.SamplerDesc.Filter;
import dev.mipscope.gpu.resource.SamplerDesc.Wrap;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.streaming.ManagedTexture;
import org.jspecify.annotations.Nullable;

/** A texture's OpenGL name and measuring id. Keeps its sampling parameters in step with the settings and the mip fade. */
final class HostBinding {
    /** The filtering that a host's textures ask for. The texture's group and MaxAnisotropy then limit it. */
    static final SamplerDesc WISH =
            new SamplerDesc(Filter.LINEAR, Filter.LINEAR, Filter.LINEAR, Wrap.REPEAT, Wrap.REPEAT, 1, false);

    final int measureId;

    private final Gpu gpu;
    private final Embedding embedding;
    private final ManagedTexture texture;
    private @Nullable TextureHandle filteredStorage;
    private @Nullable Descriptor sampler;
    private float minLod;
    private int resets;

    HostBinding(Gpu gpu, Embedding embedding, ManagedTexture texture) {
        this.gpu = gpu;
        this.embedding = embedding;
        this.texture = texture;
        measureId = embedding.sampler.register(texture);
    }

    int glName() {
        TextureHandle storage = gpu.descriptors().shaderResources().get(texture.view());
        Descriptor wanted = texture.sampler(WISH);
        if (!storage.equals(filteredStorage)
                || !wanted.equals(sampler)
                || minLod != texture.minLod()
                || resets != gpu.resets()) {
            embedding.context.requireCurrent();
            filteredStorage = storage;
            sampler = wanted;
            minLod = texture.minLod();
            resets = gpu.resets();
            embedding.context.setFiltering(storage, gpu.descriptors().samplers().get(wanted), minLod);
        }
        return embedding.context.name(storage);
    }

    void close() {
        embedding.sampler.forget(measureId);
    }
}
