/** Gathers the findings of a report from a trace: blurry moments, thrashing, oversized textures and cuts. */
@NullMarked
package dev.mipscope.diagnostics.analysis;

import org.jspecify.annotations.NullMarked;
