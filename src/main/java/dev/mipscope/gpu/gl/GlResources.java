package dev.mipscope.gpu.gl;

import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.HandleTable;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.TextureHandle;

/** The OpenGL objects behind a device's handles. */
record GlResources(
        HandleTable<BufferHandle, GlBuffer> buffers,
        HandleTable<TextureHandle, GlTexture> textures,
        HandleTable<PipelineHandle, GlPipeline> pipelines,
        GlSamplers samplers,
        Framebuffers framebuffers) {

    GlResources(DeviceCaps caps) {
        this(
                new HandleTable<>(BufferHandle::new),
                new HandleTable<>(TextureHandle::new),
                new HandleTable<>(PipelineHandle::new),
                new GlSamplers(caps),
                new Framebuffers());
    }

    void delete(GlTexture texture) {
        framebuffers.forget(texture.name());
        texture.delete();
    }

    void deleteAll() {
        pipelines.values().forEach(GlPipeline::delete);
        textures.values().forEach(this::delete);
        buffers.values().forEach(GlBuffer::delete);
        samplers.close();
    }

    void remakeAll(DeviceCaps caps, DebugOutput debug) throws OutOfDeviceMemoryException {
        for (BufferHandle handle : buffers.handles()) {
            buffers.replace(handle, GlBuffer.create(buffers.get(handle).desc(), debug));
        }
        for (TextureHandle handle : textures.handles()) {
            textures.replace(handle, GlTexture.create(textures.get(handle).desc(), caps, debug));
        }
        for (PipelineHandle handle : pipelines.handles()) {
            pipelines.replace(handle, GlPipeline.create(pipelines.get(handle).desc()));
        }
    }
}
