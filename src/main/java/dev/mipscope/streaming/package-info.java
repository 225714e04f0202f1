/**
 * The streaming manager: which mips each texture is allowed, wants and holds. {@link dev.mipscope.streaming.Streamer}
 * joins the planner to the transfers. It knows no scene and no renderer. The decisions are made in {@code plan} from
 * the entries of {@code journal}, and carried out by {@code transfer}. Internal.
 */
@NullMarked
package dev.mipscope.streaming;

import org.jspecify.annotations.NullMarked;
