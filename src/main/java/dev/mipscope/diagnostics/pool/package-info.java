/** The commands that show the pool's figures, hold them to bounds, and stream ahead or out by hand. */
@NullMarked
package dev.mipscope.diagnostics.pool;

import org.jspecify.annotations.NullMarked;
