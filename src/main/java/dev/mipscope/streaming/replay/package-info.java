/** Runs a trace again on a streamer with simulated storage, to check its plans or to judge other settings. */
@NullMarked
package dev.mipscope.streaming.replay;

import org.jspecify.annotations.NullMarked;
