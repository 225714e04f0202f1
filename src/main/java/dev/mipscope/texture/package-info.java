/**
 * Texture formats, mip arithmetic and {@link dev.mipscope.texture.MipChainSource}: reading image files, cooking them, and the
 * cache of cooked chains. Internal.
 */
@NullMarked
package dev.mipscope.texture;

import org.jspecify.annotations.NullMarked;
