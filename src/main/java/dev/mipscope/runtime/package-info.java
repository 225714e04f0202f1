/**
 * Implements {@link dev.mipscope.api.Mipscope}: wires the device, the streamer, the settings and the commands together,
 * and runs each frame's upkeep. Internal.
 */
@NullMarked
package dev.mipscope.runtime;

import org.jspecify.annotations.NullMarked;
