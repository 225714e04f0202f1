package dev.mipscope.render.draw;

import dev.mipscope.gpu.command.PassDesc;

/** A pass that several command lists may record: the first begins it, and the others resume it. */
public record SplitPass(PassDesc whole, PassDesc resumed) {
    public SplitPass(PassDesc whole) {
        this(whole, whole.resumed());
    }
}
