/** Frustum culling, and the sorted lists of draws that it gives the passes. */
@NullMarked
package dev.mipscope.render.cull;

import org.jspecify.annotations.NullMarked;
