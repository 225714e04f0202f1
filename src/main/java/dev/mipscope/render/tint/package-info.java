/** The pass that colours the scene for a view mode or a tracked texture. */
@NullMarked
package dev.mipscope.render.tint;

import org.jspecify.annotations.NullMarked;
