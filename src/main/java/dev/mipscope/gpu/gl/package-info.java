/** The OpenGL 4.5 core device, on a context that the caller created. Only this package imports OpenGL. Internal. */
@NullMarked
package dev.mipscope.gpu.gl;

import org.jspecify.annotations.NullMarked;
