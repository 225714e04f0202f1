package dev.mipscope.gpu.device;

import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Handle;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.ValidationRule;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every live resource, in order of creation. Owned by the device's thread. */
public final class ResourceTable {
    final Map<BufferHandle, TrackedResource<BufferDesc>> buffers = new LinkedHashMap<>();
    final Map<TextureHandle, TrackedResource<TextureDesc>> textures = new LinkedHashMap<>();
    final Map<PipelineHandle, TrackedResource<PipelineDesc>> pipelines = new LinkedHashMap<>();
    public final Set<TrackedResource<String>> images = new LinkedHashSet<>();

    public TrackedResource<BufferDesc> get(BufferHandle buffer) {
        return live(buffers, buffer);
    }

    public TrackedResource<TextureDesc> get(TextureHandle texture) {
        return live(textures, texture);
    }

    TrackedResource<PipelineDesc> get(PipelineHandle pipeline) {
        return live(pipelines, pipeline);
    }

    public Stream<TrackedResource<?>> all() {
        return Stream.of(buffers.values(), textures.values(), pipelines.values(), images)
                .flatMap(resources -> resources.stream());
    }

    private static <H extends Handle, D> TrackedResource<D> live(Map<H, TrackedResource<D>> table, H handle) {
        TrackedResource<D> resource = table.get(handle);
        if (resource == null) {
            throw ValidationRule.STALE_HANDLE.broken(handle.toString(), "destroyed, or never made");
        }
        return resource;
    }
}
