/** Resolves the settings for one texture: its range of mips, its sampler and its placeholder. */
@NullMarked
package dev.mipscope.streaming.policy;

import org.jspecify.annotations.NullMarked;
