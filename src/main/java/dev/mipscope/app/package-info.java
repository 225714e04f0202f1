/**
 * The program's start, options and frame loop. It is a host of {@link dev.mipscope.api.Mipscope}, and runs on the main
 * thread. Internal.
 *
 * <p>{@code viewer} holds the scene and the window, and {@code inspector} what the mouse opens there. {@code commands},
 * {@code views}, {@code flight} and {@code survey} are what the program adds to the console. {@code demo} generates the
 * demo world, and {@code selftest} checks a driver.
 */
@NullMarked
package dev.mipscope.app;

import org.jspecify.annotations.NullMarked;
