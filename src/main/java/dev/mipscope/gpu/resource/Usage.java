package dev.mipscope.gpu.resource;

/** What a resource is for, beyond being read by draws and copies. Its {@link MemoryClass} must allow it. */
public enum Usage {
    RENDER_TARGET,
    DEPTH_STENCIL,
    /** The CPU rewrites the content often. */
    DYNAMIC,
    /** Only level 0 is uploaded, and the device generates the other mips. */
    AUTO_MIPMAP
}
