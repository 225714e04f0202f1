package dev.mipscope.gpu.device;

/** The GPU's own memory as its driver reports it, other programs' use included. */
public record MemoryReport(long totalBytes, long availableBytes) {}
