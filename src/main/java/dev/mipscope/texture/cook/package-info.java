/** Cooks a decoded image into a GPU mip chain: generates the missing mips and compresses them. Internal. */
@NullMarked
package dev.mipscope.texture.cook;

import org.jspecify.annotations.NullMarked;
