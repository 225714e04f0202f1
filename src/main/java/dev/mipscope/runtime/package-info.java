/**
 * Implements {@code api}. {@code Engine} wires the device, the streamer, the settings and the commands together and runs
 * each frame. The classes named {@code ...Handle} are what a host holds, starting with {@code MipscopeHandle}, and those
 * named {@code Host...} serve only a program that embeds Mipscope. Internal.
 */
@NullMarked
package dev.mipscope.runtime;

import org.jspecify.annotations.NullMarked;
