package dev.mipscope.gpu.resource;

/** Identifies an entry of a {@link HandleTable}. The generation tells a slot's current entry from earlier ones. */
public sealed interface Handle permits BufferHandle, TextureHandle, PipelineHandle, Descriptor {
    int slot();

    int generation();
}
