package dev.mipscope.gpu;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every live resource, in order of creation. Owned by the device's thread. */
final class Ledger {
    final Map<BufferHandle, Resource<BufferDesc>> buffers = new LinkedHashMap<>();
    final Map<TextureHandle, Resource<TextureDesc>> textures = new LinkedHashMap<>();
    final Map<PipelineHandle, Resource<PipelineDesc>> pipelines = new LinkedHashMap<>();
    final Set<Resource<String>> images = new LinkedHashSet<>();

    Resource<BufferDesc> get(BufferHandle buffer) {
        return live(buffers, buffer);
    }

    Resource<TextureDesc> get(TextureHandle texture) {
        return live(textures, texture);
    }

    Resource<PipelineDesc> get(PipelineHandle pipeline) {
        return live(pipelines, pipeline);
    }

    Stream<Resource<?>> all() {
        return Stream.of(buffers.values(), textures.values(), pipelines.values(), images)
                .flatMap(resources -> resources.stream());
    }

    private static <H extends Handle, D> Resource<D> live(Map<H, Resource<D>> table, H handle) {
        Resource<D> resource = table.get(handle);
        if (resource == null) {
            throw Rule.STALE_HANDLE.broken(handle.toString(), "destroyed, or never made");
        }
        return resource;
    }
}
