/**
 * The services that are built on a {@link dev.mipscope.gpu.device.Device}: submission, parallel recording, dynamic
 * buffers, images and recovery from a device loss. Start at {@link dev.mipscope.gpu.Gpu}, which ties these to the
 * handles in {@code resource} and the lists in {@code command}. {@code gl} and {@code none} are the back ends.
 * Internal.
 */
@NullMarked
package dev.mipscope.gpu;

import org.jspecify.annotations.NullMarked;
