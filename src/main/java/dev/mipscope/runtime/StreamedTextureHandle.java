package dev.mipscope.runtime;

import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.api.TextureShape;
import dev.mipscope.feedback.mesh.BoundSlots;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.ManagedTexture;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A host's handle to a texture. Several handles may share one texture, which is freed when the last is closed. */
final class StreamedTextureHandle implements StreamedTexture {
    private final Engine engine;
    private final ManagedTexture texture;
    private final Runnable release;

    /** The sampling that the host asked for. The texture's group and MaxAnisotropy may adjust it. */
    private final SamplerDesc requestedSampler;

    /** Whether Mipscope sets the texture's wrapping. A host that asks for no sampler may set it itself. */
    private final boolean setsWrap;

    private @Nullable HostBinding binding;

    /** The id by which the host's shaders log this texture, or 0 until the host first asks for it. */
    private int measureId;

    private boolean closed;

    StreamedTextureHandle(Engine engine, ManagedTexture texture, Optional<TextureSampler> sampler, Runnable release) {
        this.requestedSampler = SamplerDesc.of(sampler.orElse(TextureSampler.DEFAULT));
        this.setsWrap = sampler.isPresent();
        this.release = release;
        this.engine = engine;
        this.texture = texture;
    }

    /** Returns the texture behind a handle, which must be open and belong to {@code engine}. */
    static ManagedTexture unwrap(Engine engine, StreamedTexture handle) {
        if (handle instanceof StreamedTextureHandle own && own.engine == engine) {
            return own.requireOpen();
        }
        throw new IllegalArgumentException("texture=" + handle.name() + " belongs to another Mipscope");
    }

    /** Returns a slot with the texture behind it, whose handle must be open and belong to {@code engine}. */
    static BoundSlots.Bound bind(Engine engine, MeshMaterial.Slot slot) {
        return new BoundSlots.Bound(
                slot, unwrap(engine, slot.texture()), ((StreamedTextureHandle) slot.texture()).requestedSampler);
    }

    @Override
    public String name() {
        return texture.name();
    }

    @Override
    public int width() {
        return texture.isUnopened() ? 0 : texture.spec().source().chain().width();
    }

    @Override
    public int height() {
        return texture.isUnopened() ? 0 : texture.spec().source().chain().height();
    }

    @Override
    public TextureShape shape() {
        return texture.spec().source().chain().layers().shape();
    }

    @Override
    public int layers() {
        return texture.spec().source().chain().layers().count();
    }

    @Override
    public int residentMips() {
        return requireOpen().residentMips();
    }

    @Override
    public int wantedMips() {
        int wanted = requireOpen().wantedMips();
        return texture.isUnopened() ? 0 : wanted;
    }

    @Override
    public int glName() {
        return binding().glName();
    }

    @Override
    public float minLod() {
        return requireOpen().minLod();
    }

    @Override
    public int measureId() {
        requireOpen();
        if (measureId == 0) {
            measureId = engine.newMeasureId(texture, requestedSampler);
        }
        return measureId;
    }

    @Override
    public void onNewStorage(IntConsumer listener) {
        binding().listen(Objects.requireNonNull(listener, "listener"));
    }

    @Override
    public void markDrawn() {
        if (requireOpen().hasUsers()) {
            engine.streamer().inventory().markDrawn(texture);
        } else {
            markDrawnUntracked();
        }
    }

    @Override
    public void markDrawnUntracked() {
        engine.streamer().inventory().markDrawnUntracked(requireOpen());
    }

    @Override
    public void force(Duration time, boolean cinematic) {
        engine.streamer().inventory().forces().force(requireOpen(), Arguments.seconds(time), cinematic);
    }

    @Override
    public void prestream(Duration time) {
        engine.streamer().inventory().forces().prestream(requireOpen(), Arguments.seconds(time));
    }

    @Override
    public void set(String key, String value) {
        List<String> names = List.of(requireOpen().name());
        engine.edit(settings -> settings.setTexture(names, key, value));
    }

    @Override
    public void close() {
        if (!closed && !engine.guard.isClosed()) {
            engine.guard.checkMayFree();
            release.run();
            engine.forgetMeasureId(measureId);
            if (binding != null) {
                binding.close();
            }
        }
        closed = true;
    }

    private HostBinding binding() {
        requireOpen();
        if (binding == null) {
            binding = new HostBinding(engine.gpu(), engine.requireEmbedding(), texture, requestedSampler, setsWrap);
        }
        return binding;
    }

    private ManagedTexture requireOpen() {
        engine.guard.checkUsable();
        if (closed) {
            throw new IllegalStateException("texture=" + name() + " is closed");
        }
        return texture;
    }
}
