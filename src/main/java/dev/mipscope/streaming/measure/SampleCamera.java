package dev.mipscope.streaming.measure;

import dev.mipscope.base.Vec3;

/**
 * A perspective camera that a sample is drawn from, as the arguments of a look-at matrix and a field of view. Its
 * picture has the size of the true one.
 *
 * @param forward the line of sight, of length 1
 * @param up the world's vertical, of length 1 and never along {@code forward}
 */
public record SampleCamera(Vec3 eye, Vec3 forward, Vec3 up, double fovYRadians) {}
