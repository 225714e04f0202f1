package dev.mipscope.app.viewer;

import dev.mipscope.base.EnumWords;

/** The kinds of graphics device, in the order in which they are tried. */
public enum DeviceKind {
    /** OpenGL in a window. */
    WINDOW,
    /** OpenGL with nothing shown, which draws only into textures. */
    OFFSCREEN,

    /** A simulated device, which needs no GPU and draws no pixels. */
    NONE;

    /** Returns the name as {@code --device} spells it. */
    @Override
    public String toString() {
        return EnumWords.of(this);
    }
}
