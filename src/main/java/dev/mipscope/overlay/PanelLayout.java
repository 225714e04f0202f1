package dev.mipscope.overlay;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.util.ArrayList;
import java.util.List;

/**
 * Places panels without overlap: down from the top right, then in further stacks to the left. A panel taller than the
 * area continues in the next stack. The last card's last line counts the lines that did not fit.
 */
final class PanelLayout {
    private static final int MIN_COLUMNS = 16;

    /** The area for panels, which extends to the left edge, and the size of a character, all in pixels. */
    record Area(int top, int right, int bottom, int cellWidth, int lineHeight) {
        int padding() {
            return cellWidth * 5 / 4;
        }
    }

    /**
     * A panel or a part of one. Its {@code lines} start at the panel's {@code firstRow}. {@code boxes} holds all of the
     * panel's boxes, of which some may lie on other cards.
     */
    record Card(
            int x,
            int y,
            int width,
            int height,
            int columns,
            List<Line> lines,
            int firstRow,
            List<PanelFigure.Box> boxes) {}

    private final Area area;
    private final List<Card> cards = new ArrayList<>();
    private int stackRight;
    private int stackLeft;
    private int y;

    private PanelLayout(Area area) {
        this.area = area;
        stackLeft = area.right;
        startStack();
    }

    static List<Card> place(List<Panels.Content> panels, Area area) {
        PanelLayout layout = new PanelLayout(area);
        int hiddenLines = 0;
        for (Panels.Content panel : panels) {
            hiddenLines += layout.add(panel);
        }
        if (hiddenLines > 0 && !layout.cards.isEmpty()) {
            Card last = layout.cards.remove(layout.cards.size() - 1);
            List<Line> lines = new ArrayList<>(last.lines);
            lines.set(lines.size() - 1, Line.of(Style.DIM.of("+ " + Formats.count(hiddenLines + 1L, "more line"))));
            layout.cards.add(
                    new Card(last.x, last.y, last.width, last.height, last.columns, lines, last.firstRow, last.boxes));
        }
        return layout.cards;
    }

    /** Places a panel and returns how many of its lines did not fit. */
    private int add(Panels.Content panel) {
        List<Line> rest = panel.lines();
        while (!rest.isEmpty()) {
            if (rowsLeft() < rest.size() && stackLeft < stackRight) {
                startStack();
            }
            int rows = Math.min(rest.size(), rowsLeft());
            int columns = Math.min(panel.columns(), (stackRight - 3 * area.padding()) / area.cellWidth);
            if (rows < 1 || columns < Math.min(MIN_COLUMNS, panel.columns())) {
                break;
            }
            int width = columns * area.cellWidth + 2 * area.padding();
            int height = rows * area.lineHeight + 2 * area.padding();
            int firstRow = panel.lines().size() - rest.size();
            cards.add(new Card(
                    stackRight - width, y, width, height, columns, rest.subList(0, rows), firstRow, panel.boxes()));
            stackLeft = Math.min(stackLeft, stackRight - width);
            y += height + area.padding();
            rest = rest.subList(rows, rest.size());
        }
        return rest.size();
    }

    private void startStack() {
        stackRight = stackLeft - area.padding();
        stackLeft = stackRight;
        y = area.top + area.padding();
    }

    private int rowsLeft() {
        return (area.bottom - y - 3 * area.padding()) / area.lineHeight;
    }
}
