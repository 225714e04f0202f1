/** The scene with its camera and renderer, the window or offscreen picture, and the keyboard and mouse. */
@NullMarked
package dev.mipscope.app.viewer;

import org.jspecify.annotations.NullMarked;
