/** The commands that record a trace, replay it, and find the pool size that it needs. Internal. */
@NullMarked
package dev.mipscope.diagnostics.trace;

import org.jspecify.annotations.NullMarked;
