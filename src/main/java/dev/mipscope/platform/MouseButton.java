package dev.mipscope.platform;

/** The mouse buttons that the viewer uses. */
public enum MouseButton {
    LEFT,
    RIGHT,
    MIDDLE
}
