package dev.mipscope.app.viewer;

import dev.mipscope.overlay.OverlayLayer;
import dev.mipscope.platform.InputEvent;

/**
 * The layer between the console and the camera, which gets the clicks that the console does not. While it covers the
 * picture it also gets the drags, the wheel and the keys, and the camera stays. Positions are in pixels of the picture.
 */
public interface WindowLayer extends OverlayLayer, AutoCloseable {
    WindowLayer NONE = (canvas, top, bottom) -> {};

    default void click(int x, int y) {}

    default void hover(int x, int y) {}

    default void drag(int fromX, int fromY, int toX, int toY) {}

    default void scroll(double notches) {}

    default void press(InputEvent.KeyPress press) {}

    /** Whether a surface is picked, which then stands in for the crosshair. */
    default boolean hasPick() {
        return false;
    }

    /** Returns the line that names the layer's keys, or an empty text to leave the camera's. */
    default String hint() {
        return "";
    }

    /** Makes painting wait for the pictures that are still being read, as a screenshot needs. */
    default void setWaitsForPictures(boolean waits) {}

    @Override
    default void close() {}
}
