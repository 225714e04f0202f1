package dev.mipscope.gpu;

/** A handle to a buffer on a {@link Device}. */
public record BufferHandle(int slot, int generation) implements Handle {}
