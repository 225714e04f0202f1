/**
 * The console's commands on streaming, settings and GPU memory. They print what the streamer recorded, or run the real
 * planner on a copy, and have no rules of their own. They know no scene and no renderer; all that they ask of one is in
 * {@link dev.mipscope.diagnostics.host}. Everything here runs on the frame thread. Internal.
 */
@NullMarked
package dev.mipscope.diagnostics;

import org.jspecify.annotations.NullMarked;
