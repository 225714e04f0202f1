package dev.mipscope.gpu.resource;

/** A handle to a shader program and its fixed-function state on a {@code Device}. */
public record PipelineHandle(int slot, int generation) implements Handle {}
