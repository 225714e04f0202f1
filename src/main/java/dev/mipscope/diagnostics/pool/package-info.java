/** The commands that show the pool's figures, check them against bounds, and load or evict mips on request. */
@NullMarked
package dev.mipscope.diagnostics.pool;

import org.jspecify.annotations.NullMarked;
