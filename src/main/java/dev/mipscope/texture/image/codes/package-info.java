/** Tables that turn the format codes in DDS and KTX headers into the encodings of {@code texture.texel}. */
@NullMarked
package dev.mipscope.texture.image.codes;

import org.jspecify.annotations.NullMarked;
