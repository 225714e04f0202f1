/** The commands on GPU memory outside the texture pool, and on the time that frames take. */
@NullMarked
package dev.mipscope.diagnostics.gpu;

import org.jspecify.annotations.NullMarked;
