/** The viewer's meshes, materials and pipelines on the GPU, and the constants that every pass shares. */
@NullMarked
package dev.mipscope.render.draw;

import org.jspecify.annotations.NullMarked;
