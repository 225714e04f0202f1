/**
 * A trace: the planner's journal in a file, with what it takes to explain it and to run it again under other settings.
 * Start at {@link dev.mipscope.streaming.trace.TraceEntry}. Internal.
 */
@NullMarked
package dev.mipscope.streaming.trace;

import org.jspecify.annotations.NullMarked;
