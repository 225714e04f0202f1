/**
 * The console's commands on streaming, settings and GPU memory. They print what the streamer recorded, or run the real
 * planner on a copy, and have no rules of their own. They know no scene and no renderer; all that they ask of the
 * program that draws is in {@link dev.mipscope.diagnostics.host}. Commands run on the frame thread, and the long ones,
 * such as sweeps, reports and audits, do their work on another. Internal.
 */
@NullMarked
package dev.mipscope.diagnostics;

import org.jspecify.annotations.NullMarked;
