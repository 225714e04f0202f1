/**
 * Animation: key frames, skins, morph targets, particles and billboards. A {@link dev.mipscope.scene.motion.Motion} is
 * immutable and shared by a model's instances. Each instance steps its own {@link dev.mipscope.scene.motion.Animator} on
 * the frame thread, without allocating. Internal.
 */
@NullMarked
package dev.mipscope.scene.motion;

import org.jspecify.annotations.NullMarked;
