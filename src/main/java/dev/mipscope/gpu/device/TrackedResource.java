package dev.mipscope.gpu.device;

import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.ResourceInfo;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.Usage;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the validation layer tracks of one resource: its description, its state and its last use. */
public final class TrackedResource<D> {
    public final D desc;
    public final String label;
    public final MemoryClass memoryClass;
    final Set<Usage> usage;
    final long sizeBytes;

    @Nullable
    ResourceState state;

    long lastUseFence;
    long lastUseFrame = ResourceInfo.NEVER_USED;
    private final ResourceInfo.Kind kind;

    private TrackedResource(
            D desc, String label, ResourceInfo.Kind kind, MemoryClass memoryClass, Set<Usage> usage, long sizeBytes) {
        this.desc = desc;
        this.label = label;
        this.kind = kind;
        this.memoryClass = memoryClass;
        this.usage = usage;
        this.sizeBytes = sizeBytes;
        resetState();
    }

    static TrackedResource<BufferDesc> of(BufferDesc desc) {
        return new TrackedResource<>(
                desc, desc.label(), ResourceInfo.Kind.BUFFER, desc.memoryClass(), desc.usage(), desc.sizeBytes());
    }

    static TrackedResource<TextureDesc> of(TextureDesc desc) {
        ResourceInfo.Kind kind =
                desc instanceof TextureDesc.Target ? ResourceInfo.Kind.TARGET : ResourceInfo.Kind.TEXTURE;
        return new TrackedResource<>(desc, desc.label(), kind, desc.memoryClass(), desc.usage(), desc.sizeBytes());
    }

    /** Tracks a pipeline, which counts as MANAGED because it can be recreated from its description. */
    static TrackedResource<PipelineDesc> of(PipelineDesc desc) {
        return new TrackedResource<>(desc, desc.label(), ResourceInfo.Kind.PIPELINE, MemoryClass.MANAGED, Set.of(), 0);
    }

    /** Tracks an image in RAM, whose only description is its label. */
    public static TrackedResource<String> image(
            String label, MemoryClass memoryClass, Set<Usage> usage, long sizeBytes) {
        return new TrackedResource<>(label, label, ResourceInfo.Kind.IMAGE, memoryClass, usage, sizeBytes);
    }

    /** Puts the resource into the state in which new storage starts. */
    void resetState() {
        state = switch (kind) {
            case BUFFER -> ResourceState.GENERIC_READ;
            case TEXTURE, TARGET -> ResourceState.UNDEFINED;
            case PIPELINE, IMAGE, MESH -> null;
        };
    }

    boolean canEnter(ResourceState next) {
        boolean isMultisampled = desc instanceof TextureDesc texture && texture.isMultisampled();
        return switch (next) {
            case COPY_DEST -> true;
            case GENERIC_READ -> kind == ResourceInfo.Kind.BUFFER;
            case UNDEFINED, COPY_SOURCE -> kind != ResourceInfo.Kind.BUFFER;
            case SHADER_READ -> kind != ResourceInfo.Kind.BUFFER && !isMultisampled;
            case RENDER_TARGET -> kind == ResourceInfo.Kind.TARGET && usage.contains(Usage.RENDER_TARGET);
            case DEPTH_WRITE -> kind == ResourceInfo.Kind.TARGET && usage.contains(Usage.DEPTH_STENCIL);
            case PRESENT -> canEnter(ResourceState.RENDER_TARGET) && !isMultisampled;
        };
    }

    void requireState(ResourceState needed, String command) {
        if (state != needed) {
            throw ValidationRule.MISSING_TRANSITION.broken(
                    label, "command=" + command + " state=" + state + " needed=" + needed);
        }
    }

    public long lastUseFence() {
        return lastUseFence;
    }

    public void markUsedInFrame(long frame) {
        lastUseFrame = frame;
    }

    public ResourceInfo info() {
        return new ResourceInfo(label, kind, memoryClass, usage, state, sizeBytes, memoryClass.isOnGpu(), lastUseFrame);
    }
}
