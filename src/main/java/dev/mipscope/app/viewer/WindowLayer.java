package dev.mipscope.app.viewer;

import dev.mipscope.overlay.OverlayLayer;
import dev.mipscope.platform.InputEvent;

/**
 * An overlay layer that also takes input, such as the texture viewer. It gets the clicks that the console does not.
 * While it covers the picture it also gets the drags, the wheel and the keys, and the camera does not move. Positions
 * are in pixels of the picture.
 */
public interface WindowLayer extends OverlayLayer, AutoCloseable {
    WindowLayer NONE = (canvas, top, bottom) -> {};

    default void click(int x, int y) {}

    default void hover(int x, int y) {}

    default void drag(int fromX, int fromY, int toX, int toY) {}

    default void scroll(double notches) {}

    default void press(InputEvent.KeyPress press) {}

    /** Whether the user has clicked a surface. Commands then ask about that surface, and the crosshair is hidden. */
    default boolean hasPick() {
        return false;
    }

    /** Returns the line that names the layer's keys, or an empty text to keep the line that names the camera's keys. */
    default String hint() {
        return "";
    }

    /** Makes painting wait for the pictures that are still being read, as a screenshot needs. */
    default void setWaitsForPictures(boolean waits) {}

    @Override
    default void close() {}
}
