/** Records the camera's path as a script of Camera and Fly lines. */
@NullMarked
package dev.mipscope.app.flight;

import org.jspecify.annotations.NullMarked;
