package dev.mipscope.gpu.resource;

/** A handle to a texture on a {@code Device}. */
public record TextureHandle(int slot, int generation) implements Handle {}
