package dev.mipscope.gpu;

/** A handle to a texture on a {@link Device}. */
public record TextureHandle(int slot, int generation) implements Handle {}
