/** The planner's whole input, as immutable values. The streamer writes it, and a trace stores it. */
@NullMarked
package dev.mipscope.streaming.journal;

import org.jspecify.annotations.NullMarked;
