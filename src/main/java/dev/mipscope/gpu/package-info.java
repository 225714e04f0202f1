/**
 * One narrow {@link dev.mipscope.gpu.device.Device} interface and what sits on it: typed handles, memory classes, descriptor
 * heaps, states and the rules that check them, command lists, the fence timeline, dynamic buffers, residency and the
 * way through a device loss. {@link dev.mipscope.gpu.Gpu} ties them together. Internal.
 */
@NullMarked
package dev.mipscope.gpu;

import org.jspecify.annotations.NullMarked;
