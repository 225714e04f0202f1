/**
 * The program's start, options and frame loop. {@code viewer} holds the scene and the window, {@code commands} and
 * {@code views} what it adds to the console, {@code flight} the camera recorder and {@code demo} the demo world. It is
 * a host of {@link dev.mipscope.api.Mipscope}, and runs on the main thread. Internal.
 */
@NullMarked
package dev.mipscope.app;

import org.jspecify.annotations.NullMarked;
