/**
 * What sits on the {@link dev.mipscope.gpu.device.Device}: submission, parallel recording, dynamic buffers and recovery
 * from a device loss. {@link dev.mipscope.gpu.Gpu} ties these to the handles in {@code resource} and the lists in
 * {@code command}. {@code gl} and {@code none} are the back ends. Internal.
 */
@NullMarked
package dev.mipscope.gpu;

import org.jspecify.annotations.NullMarked;
