package dev.mipscope.app.viewer;

import dev.mipscope.base.EnumWords;

/** The three devices, in the order in which they are tried. */
public enum DeviceKind {
    WINDOW,
    OFFSCREEN,
    NONE;

    /** Returns the name as {@code --device} spells it. */
    @Override
    public String toString() {
        return EnumWords.of(this);
    }
}
