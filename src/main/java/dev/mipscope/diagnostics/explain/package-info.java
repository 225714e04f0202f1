/** The commands that list, measure, track and explain textures, and the advice that they give. */
@NullMarked
package dev.mipscope.diagnostics.explain;

import org.jspecify.annotations.NullMarked;
