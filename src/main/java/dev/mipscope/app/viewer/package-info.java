/**
 * The scene with its camera and renderer, the window or offscreen picture, the keyboard and mouse, and the loading of
 * scenes and saved files while frames go on. Start with {@link dev.mipscope.app.viewer.Viewer}.
 */
@NullMarked
package dev.mipscope.app.viewer;

import org.jspecify.annotations.NullMarked;
