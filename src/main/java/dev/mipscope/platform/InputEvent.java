package dev.mipscope.platform;

import java.util.List;

/** Something that the user did in the window. A key that types gives a {@link KeyPress} and then a {@link Typed}. */
public sealed interface InputEvent {
    /**
     * A key went down or repeated. Letters follow the keyboard layout, as shortcuts need.
     *
     * @param control false when Alt is down too, which is how some systems report AltGr
     */
    record KeyPress(KeyboardKey key, boolean shift, boolean control, boolean repeat) implements InputEvent {}

    /** Alt+Enter, which gives no {@link KeyPress}. */
    record FullscreenKey() implements InputEvent {}

    /** A mouse button went down or up, with the pointer at a pixel of the framebuffer. */
    record Button(MouseButton button, boolean down, int x, int y) implements InputEvent {}

    /**
     * The pointer moved to a pixel of the framebuffer, which may lie outside it during a drag. {@code right} and
     * {@code down} say how far it moved, in GLFW's screen coordinates, so that they do not depend on the screen's
     * density.
     */
    record PointerMoved(int x, int y, double right, double down) implements InputEvent {}

    record Typed(int codePoint) implements InputEvent {}

    record Dropped(List<String> files) implements InputEvent {}

    /** The wheel turned; positive is away from the user. A touchpad gives fractions. */
    record Scroll(double notches) implements InputEvent {}
}
