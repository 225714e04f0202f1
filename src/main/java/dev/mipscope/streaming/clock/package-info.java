/**
 * Injected time: the wall clock, or one that moves in fixed steps so that a run repeats. The boosts, fades and timers
 * that run on it are here too. Internal.
 */
@NullMarked
package dev.mipscope.streaming.clock;

import org.jspecify.annotations.NullMarked;
