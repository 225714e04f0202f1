package dev.mipscope.gpu.command;

import dev.mipscope.gpu.resource.Descriptor;
import org.jspecify.annotations.Nullable;

/**
 * The targets of a render pass. The viewport covers the whole target.
 *
 * @param color a render-target descriptor
 * @param depth a depth-stencil descriptor
 * @param clears whether the pass clears colour to opaque black and depth to the far plane
 */
public record PassDesc(
        String label, @Nullable Descriptor color, @Nullable Descriptor depth, boolean clears) {
    /** Returns the same pass without its clears. */
    public PassDesc resumed() {
        return clears ? new PassDesc(label, color, depth, false) : this;
    }
}
