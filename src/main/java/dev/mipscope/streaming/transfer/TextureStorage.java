package dev.mipscope.streaming.transfer;

import dev.mipscope.gpu.resource.TextureHandle;

/** Immutable GPU storage for the smallest {@code mips} levels of a texture. */
record TextureStorage(TextureHandle handle, int mips, long sizeBytes) {}
