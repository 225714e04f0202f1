package dev.mipscope.render;

import dev.mipscope.gpu.PassDesc;

/** A pass that several command lists may record: the first begins it, and the others resume it. */
record SplitPass(PassDesc whole, PassDesc resumed) {
    SplitPass(PassDesc whole) {
        this(whole, whole.resumed());
    }
}
