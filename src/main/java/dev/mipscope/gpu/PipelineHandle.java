package dev.mipscope.gpu;

/** A handle to a shader program and its fixed-function state on a {@link Device}. */
public record PipelineHandle(int slot, int generation) implements Handle {}
