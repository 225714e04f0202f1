/**
 * Draws a world: culling, the sun's shadows, materials and the sky. {@link dev.mipscope.render.Renderer} is the entry
 * point, and the GLSL is in {@code shaders/}. Everything here belongs to the device's thread. Internal.
 */
@NullMarked
package dev.mipscope.render;

import org.jspecify.annotations.NullMarked;
