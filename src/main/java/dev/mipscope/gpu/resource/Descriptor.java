package dev.mipscope.gpu.resource;

/** A slot in a {@link DescriptorHeap}. It stays the same when the slot is pointed at other storage. */
public record Descriptor(DescriptorHeap.Kind kind, int slot, int generation) implements Handle {}
