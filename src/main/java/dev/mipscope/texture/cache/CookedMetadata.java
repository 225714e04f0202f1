package dev.mipscope.texture.cache;

import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;

/**
 * What a cache entry's header says of a cooked image.
 *
 * @param hasAlpha whether alpha shaped the result, which then suits only the use that it was cooked for
 * @param error the compression error of the largest level
 */
public record CookedMetadata(MipChain chain, boolean hasAlpha, CompressionError error) {}
