package dev.mipscope.gpu.gl;

import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.GlFeatures;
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
        Framebuffers framebuffers,
        BufferMirrors mirrors) {

    GlResources(DeviceCaps caps, DebugOutput debug, Fences fences) {
        this(
                new HandleTable<>(BufferHandle::new),
                new HandleTable<>(TextureHandle::new),
                new HandleTable<>(PipelineHandle::new),
                new GlSamplers(caps, debug),
                new Framebuffers(debug),
                new BufferMirrors(fences));
    }

    void delete(GlBuffer buffer) {
        mirrors.forget(buffer);
        buffer.delete();
    }

    void delete(GlTexture texture) {
        framebuffers.forget(texture.name());
        texture.delete();
    }

    void deleteAll() {
        pipelines.values().forEach(GlPipeline::delete);
        textures.values().forEach(this::delete);
        buffers.values().forEach(this::delete);
        samplers.close();
    }

    /** Creates every object again on a new context, under its old handle and with undefined content. */
    void remakeAll(GlFeatures features, DebugOutput debug) throws OutOfDeviceMemoryException {
        for (BufferHandle handle : buffers.handles()) {
            buffers.replace(handle, GlBuffer.create(buffers.get(handle).desc(), features, debug));
        }
        for (TextureHandle handle : textures.handles()) {
            textures.replace(handle, GlTexture.create(textures.get(handle).desc(), features, debug));
        }
        for (PipelineHandle handle : pipelines.handles()) {
            pipelines.replace(handle, GlPipeline.create(pipelines.get(handle).desc(), features, debug));
        }
    }
}
