/**
 * Texture formats, mip arithmetic and {@link dev.mipscope.texture.MipChainSource}. {@code image} and {@code texel} read
 * image files, {@code cook} makes mip chains of them, {@code encode} compresses those, and {@code cache} keeps them.
 * {@code pack} holds the cooked textures that a game ships. Internal.
 */
@NullMarked
package dev.mipscope.texture;

import org.jspecify.annotations.NullMarked;
