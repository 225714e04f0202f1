package dev.mipscope.texture.cache;

import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;

/**
 * What a cache entry's header says of a cooked image.
 *
 * @param hasAlpha whether the image has alpha that its texture kind reads. The texels then depend on the kind and the
 *     cutoff, so other uses of the image cannot share them
 * @param error the compression error of the largest level
 */
public record CookedMetadata(MipChain chain, boolean hasAlpha, CompressionError error) {}
