package dev.mipscope.runtime;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.policy.TextureSpec;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a host the OpenGL name of one texture, tells its listener when that changes, and keeps the texture's sampling
 * parameters in step with the settings and the fading in of new mips.
 */
final class HostBinding {
    private final Gpu gpu;
    private final Embedding embedding;
    private final ManagedTexture texture;
    private final SamplerDesc requestedSampler;
    private final boolean setsWrap;
    // These four describe the sampling parameters as they were last set.
    private @Nullable TextureHandle filteredStorage;
    private @Nullable Descriptor sampler;
    private float minLod;
    private int resets;
    // The listener was last told of this storage, after this many resets of the device.
    private @Nullable IntConsumer listener;
    private @Nullable TextureHandle announcedStorage;
    private int announcedResets;

    HostBinding(Gpu gpu, Embedding embedding, ManagedTexture texture, SamplerDesc requestedSampler, boolean setsWrap) {
        this.requestedSampler = requestedSampler;
        this.setsWrap = setsWrap;
        this.gpu = gpu;
        this.embedding = embedding;
        this.texture = texture;
    }

    int glName() {
        return embedding.context.name(filteredStorage());
    }

    void listen(IntConsumer newListener) {
        listener = newListener;
        announcedStorage = null;
        embedding.listenedTo.add(this);
        announceIfNew();
    }

    /** Gives the listener the OpenGL name, if the texture has new storage since the listener was last called. */
    void announceIfNew() {
        if (listener == null) {
            return;
        }
        TextureHandle storage = filteredStorage();
        if (!storage.equals(announcedStorage) || announcedResets != gpu.resets()) {
            announcedStorage = storage;
            announcedResets = gpu.resets();
            listener.accept(embedding.context.name(storage));
        }
    }

    void close() {
        listener = null;
        embedding.listenedTo.remove(this);
    }

    /** Returns the GPU texture that now holds the resident mips, after bringing its sampling parameters up to date. */
    private TextureHandle filteredStorage() {
        TextureHandle storage = gpu.descriptors().shaderResources().get(texture.view());
        Descriptor wanted = texture.sampler(requestedSampler);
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
            if (setsWrap) {
                embedding.context.setWrapping(storage, requestedSampler);
            }
            if (texture.spec().look() == TextureSpec.Look.NORMAL) {
                embedding.context.swizzleBlueToOne(storage);
            }
        }
        return storage;
    }
}
