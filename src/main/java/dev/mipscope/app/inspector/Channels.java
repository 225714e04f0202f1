package dev.mipscope.app.inspector;

import java.util.Arrays;

/** The channels of a texture that the texture viewer shows. A single channel shows as grey. */
enum Channels {
    RGB,
    /** The colour, blended by its alpha over a checkerboard. */
    RGBA,
    R,
    G,
    B,
    A;

    /** Replaces a texel by what is shown of it, with premultiplied alpha. */
    void select(float[] rgba) {
        float alpha = this == RGBA ? rgba[3] : 1;
        if (this != RGB && this != RGBA) {
            Arrays.fill(rgba, rgba["RGBA".indexOf(name())]);
        }
        rgba[0] *= alpha;
        rgba[1] *= alpha;
        rgba[2] *= alpha;
        rgba[3] = alpha;
    }
}
