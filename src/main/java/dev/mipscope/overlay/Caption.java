package dev.mipscope.overlay;

import dev.mipscope.base.Scalars;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Wrapping;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import java.util.List;

/** A few centred rows of text on a card. They are wrapped again only when the text or the width changes. */
final class Caption {
    /** Longer rows are hard to read at a glance. */
    private static final int MAX_COLUMNS = 76;

    private final Canvas canvas;
    private String text = "";
    private List<Line> rows = List.of();
    private int wrappedColumns;

    Caption(Canvas canvas) {
        this.canvas = canvas;
    }

    void set(String next) {
        if (!next.equals(text)) {
            text = next;
            wrappedColumns = 0;
        }
    }

    /** Returns the card's top edge when it sits above {@code bottom}, or {@code bottom} if there is no caption. */
    int top(int bottom) {
        int rowCount = rows().size();
        return rowCount == 0 ? bottom : Math.max(0, bottom - 3 * padding() - rowCount * canvas.lineHeight());
    }

    void paint(int top) {
        List<Line> shown = rows();
        if (shown.isEmpty()) {
            return;
        }
        int columns = Canvas.widest(shown);
        int width = columns * canvas.cellWidth() + 4 * padding();
        int height = shown.size() * canvas.lineHeight() + 2 * padding();
        canvas.card((canvas.width() - width) / 2, top, width, height, OverlayColors.CARD);
        for (int i = 0; i < shown.size(); i++) {
            Line row = shown.get(i);
            int x = (canvas.width() - row.columns() * canvas.cellWidth()) / 2;
            canvas.text(x, top + padding() + i * canvas.lineHeight(), row, columns);
        }
    }

    private List<Line> rows() {
        int columns = Scalars.clamp((canvas.width() - 6 * padding()) / canvas.cellWidth(), 1, MAX_COLUMNS);
        if (columns != wrappedColumns) {
            wrappedColumns = columns;
            rows = text.strip()
                    .lines()
                    .flatMap(line -> Wrapping.forWindow(Line.of(line), columns).stream())
                    .map(row -> Line.of(Style.HEADING.of(row.text().strip())))
                    .toList();
        }
        return rows;
    }

    private int padding() {
        return canvas.pixels(10);
    }
}
