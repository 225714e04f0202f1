package dev.mipscope.gpu.resource;

/** What the GPU may do with a resource at a point in the queue. A list changes it with a transition. */
public enum ResourceState {
    /** A texture with undefined content. Textures start here, and returning here lets the driver drop the content. */
    UNDEFINED,
    /** A buffer that draws and copies may read. Buffers start here. */
    GENERIC_READ,
    /** A texture or buffer that is uploaded, copied or resolved into. Such a buffer may also be copied within itself. */
    COPY_DEST,
    /** A texture that is copied, resolved or read back from. */
    COPY_SOURCE,
    SHADER_READ,
    RENDER_TARGET,
    DEPTH_WRITE,
    /** A single-sample colour target that is copied to the window. */
    PRESENT
}
