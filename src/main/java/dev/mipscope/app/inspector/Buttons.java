package dev.mipscope.app.inspector;

import dev.mipscope.console.text.Characters;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.overlay.paint.PixelBox;
import java.util.ArrayList;
import java.util.List;

/** Paints immediate-mode buttons, and remembers the areas of the latest frame that take a click. */
final class Buttons {
    private record Area(PixelBox box, Runnable action) {}

    private final List<Area> areas = new ArrayList<>();
    private int pointerX = -1;
    private int pointerY = -1;

    /** Forgets the last frame's areas. Call it before painting. */
    void clear() {
        areas.clear();
    }

    void hover(int x, int y) {
        pointerX = x;
        pointerY = y;
    }

    boolean isPointerIn(PixelBox box) {
        return box.contains(pointerX, pointerY);
    }

    int pointerX() {
        return pointerX;
    }

    int pointerY() {
        return pointerY;
    }

    /** Runs the action of the topmost area at a pixel, and returns whether there is one. */
    boolean click(int x, int y) {
        for (int i = areas.size() - 1; i >= 0; i--) {
            if (areas.get(i).box().contains(x, y)) {
                areas.get(i).action().run();
                return true;
            }
        }
        return false;
    }

    /** Keeps the clicks in a box from reaching the scene. */
    void block(PixelBox box) {
        areas.add(new Area(box, () -> {}));
    }

    /** Makes a box take clicks, and lights it up if it is chosen or under the pointer. */
    void row(Canvas canvas, PixelBox box, boolean chosen, Runnable action) {
        areas.add(new Area(box, action));
        if (chosen || isPointerIn(box)) {
            canvas.fill(box, chosen ? OverlayColors.SELECTION : OverlayColors.EDGE);
        }
    }

    static int height(Canvas canvas) {
        return canvas.lineHeight() + canvas.pixels(4);
    }

    static int width(Canvas canvas, String label) {
        return Characters.columns(label) * canvas.cellWidth() + canvas.pixels(14);
    }

    /** Paints a button, and returns the left edge of the next one. */
    int button(Canvas canvas, int x, int y, String label, boolean chosen, Runnable action) {
        PixelBox box = new PixelBox(x, y, width(canvas, label), height(canvas));
        canvas.card(x, y, box.width(), box.height(), OverlayColors.RAISED);
        row(canvas, box, chosen, action);
        Line line = Line.of((chosen ? Style.NAME : Style.PLAIN).of(label));
        canvas.text(x + canvas.pixels(7), y + canvas.pixels(2), line, line.columns());
        return box.right() + canvas.pixels(3);
    }
}
