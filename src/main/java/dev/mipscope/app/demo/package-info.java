/**
 * Generates the demo world, a forest with a cave, as ordinary glTF and DDS files in the cache. {@code world} lays it
 * out, {@code paint} makes its textures and {@code model} its meshes. Internal.
 *
 * <p>The numbers in those packages are sizes and colours that were chosen for their look. The files are cached under a
 * version, so whatever changes their bytes, even the order of calls to a {@code Random}, needs a new version in {@code
 * DemoWorld}.
 */
@NullMarked
package dev.mipscope.app.demo;

import org.jspecify.annotations.NullMarked;
