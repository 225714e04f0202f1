/** The ways in which image files store texels, and the decoding of each. */
@NullMarked
package dev.mipscope.texture.texel;

import org.jspecify.annotations.NullMarked;
