package dev.mipscope.overlay;

import dev.mipscope.overlay.paint.Canvas;

/** What a program paints over its picture, under the panels and the console. */
public interface OverlayLayer {
    OverlayLayer NONE = (canvas, top, bottom) -> {};

    /**
     * Paints the layer. The rows of pixels from {@code top} to {@code bottom} are those that the console and the
     * notices leave free.
     */
    void paint(Canvas canvas, int top, int bottom);

    /** Paints what the panels must not hide, such as buttons. It follows {@link #paint} unless the picture is covered. */
    default void paintOverPanels(Canvas canvas, int top, int bottom) {}

    /** Whether the layer takes the place of the picture, and with it of the crosshair and the panels. */
    default boolean coversPicture() {
        return false;
    }
}
