/** The sun's shadow maps, and the choice of when to draw each again. */
@NullMarked
package dev.mipscope.render.shadow;

import org.jspecify.annotations.NullMarked;
