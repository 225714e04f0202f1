package dev.mipscope.gpu.resource;

/** A handle to a buffer on a {@code Device}. */
public record BufferHandle(int slot, int generation) implements Handle {}
