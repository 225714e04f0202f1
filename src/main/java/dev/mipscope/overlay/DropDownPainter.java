package dev.mipscope.overlay;

import dev.mipscope.base.Scalars;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import java.util.List;

/** Draws the drop-down console and slides it in and out. */
final class DropDownPainter {
    private static final double SLIDE_SECONDS = 0.14;
    private static final int MARGIN_POINTS = 14;
    private static final int MAX_MENU_ROWS = 9;
    private static final Line PROMPT = Line.of(Style.NAME.of(">"));

    private final DropDownConsole dropDown;
    private final Canvas canvas;
    private double slideFraction;
    private double lastSeconds;

    DropDownPainter(DropDownConsole dropDown, Canvas canvas) {
        this.dropDown = dropDown;
        this.canvas = canvas;
    }

    /** Advances the slide animation, and returns how many pixels from the top the console now covers. */
    int advance(double nowSeconds) {
        double step = Math.max(0, nowSeconds - lastSeconds) / SLIDE_SECONDS;
        lastSeconds = nowSeconds;
        slideFraction = Scalars.saturate(dropDown.isOpen() ? slideFraction + step : slideFraction - step);
        int height = dropDown.isTall()
                ? canvas.height()
                : canvas.pixels(12) + rowCount() * canvas.lineHeight() + inputHeight();
        double easedOut = 1 - (1 - slideFraction) * (1 - slideFraction);
        return (int) Math.round(height * easedOut);
    }

    void paint(int bottom) {
        int margin = canvas.pixels(MARGIN_POINTS);
        int columns = columns();
        int inputTop = bottom - inputHeight();
        int rowsBottom = inputTop - canvas.pixels(6);
        canvas.fill(0, 0, canvas.width(), inputTop, OverlayColors.CONSOLE);
        Scrollback.Page page = dropDown.scrollback.page(columns, rowCount());
        dropDown.layout =
                new DropDownConsole.Layout(margin, rowsBottom, bottom, canvas.cellWidth(), canvas.lineHeight());
        paintSelection(page.rows(), margin, rowsBottom);
        canvas.rows(margin, rowsBottom - page.rows().size() * canvas.lineHeight(), page.rows(), columns);
        paintScrollBar(page, rowsBottom);
        paintInput(margin, inputTop, columns - 2);
        CompletionMenu menu = dropDown.menu();
        if (menu != null) {
            paintMenu(menu.page(Math.min(MAX_MENU_ROWS, rowCount())), margin, inputTop, columns - 1);
        }
    }

    /**
     * Returns the rows of output in view. Unless it is tall, the console stops short of the middle, so that the
     * crosshair that a command may ask about stays in view. It grows to three quarters of the window if that lets it
     * show the whole of a command's answer.
     */
    private int rowCount() {
        int usualRows = rowsIn(
                dropDown.isTall() ? canvas.height() - canvas.pixels(12) : canvas.height() / 2 - canvas.pixels(22));
        return dropDown.scrollback.fit(columns(), usualRows, Math.max(usualRows, rowsIn(canvas.height() * 3 / 4)));
    }

    private int rowsIn(int height) {
        return Math.max(1, (height - inputHeight()) / canvas.lineHeight());
    }

    private int columns() {
        return Math.max(2, (canvas.width() - 2 * canvas.pixels(MARGIN_POINTS)) / canvas.cellWidth());
    }

    private int inputHeight() {
        return canvas.lineHeight() + canvas.pixels(12);
    }

    private void paintSelection(List<Line> rows, int left, int bottom) {
        TextSelection selection = dropDown.scrollback.selection();
        for (int rowsUp = 0; selection != null && rowsUp < rows.size(); rowsUp++) {
            long row = dropDown.scrollback.rowInView(rowsUp);
            if (selection.touches(row)) {
                int from = selection.fromColumn(row);
                int to = Math.min(
                        selection.toColumn(row),
                        Math.max(1, rows.get(rows.size() - 1 - rowsUp).columns()));
                canvas.fill(
                        left + from * canvas.cellWidth(),
                        bottom - (rowsUp + 1) * canvas.lineHeight(),
                        from < to ? (to - from) * canvas.cellWidth() : 0,
                        canvas.lineHeight(),
                        OverlayColors.SELECTED_TEXT);
            }
        }
    }

    private void paintInput(int margin, int top, int columns) {
        int y = top + canvas.pixels(5);
        int x = margin + 2 * canvas.cellWidth();
        canvas.fill(0, top, canvas.width(), inputHeight(), OverlayColors.RAISED);
        canvas.fill(0, top + inputHeight() - canvas.pixels(1), canvas.width(), canvas.pixels(1), OverlayColors.ACCENT);
        canvas.text(margin, y, PROMPT, 1);
        int cursorColumn = 0;
        if (dropDown.input.length() == 0) {
            canvas.text(x + canvas.cellWidth(), y, Line.of(Style.DIM.of(dropDown.hint())), columns - 1);
        } else {
            InputLine.Window window = dropDown.input.window(columns);
            canvas.text(x, y, Line.of(window.text()), columns);
            cursorColumn = window.cursorColumn();
        }
        canvas.fill(
                x + cursorColumn * canvas.cellWidth(),
                y + canvas.pixels(1),
                canvas.pixels(2),
                canvas.pixels(16),
                OverlayColors.ACCENT);
    }

    private void paintScrollBar(Scrollback.Page page, int bottom) {
        int hidden = page.rowsAbove() + page.rowsBelow();
        if (hidden == 0) {
            return;
        }
        int track = page.rows().size() * canvas.lineHeight();
        int thumb = Math.max(
                canvas.lineHeight(),
                track * page.rows().size() / (hidden + page.rows().size()));
        int thumbTop = bottom - thumb - (int) ((long) (track - thumb) * page.rowsBelow() / hidden);
        int x = canvas.width() - canvas.pixels(8);
        canvas.fill(x, bottom - track, canvas.pixels(3), track, OverlayColors.EDGE);
        canvas.fill(
                x, thumbTop, canvas.pixels(3), thumb, page.rowsBelow() > 0 ? OverlayColors.ACCENT : OverlayColors.DIM);
        if (page.rowsBelow() > 0) {
            Line note = Line.of(Style.NAME.of(" ↓ " + Formats.count(page.rowsBelow(), "more line") + " "));
            int width = note.columns() * canvas.cellWidth();
            int left = x - canvas.pixels(8) - width;
            int top = bottom - canvas.lineHeight();
            canvas.card(
                    left, top - canvas.pixels(2), width, canvas.lineHeight() + canvas.pixels(4), OverlayColors.RAISED);
            canvas.text(left, top, note, note.columns());
        }
    }

    private void paintMenu(CompletionMenu.Page page, int x, int bottom, int maxColumns) {
        int columns = Math.min(maxColumns, Canvas.widest(page.rows()));
        int padding = canvas.pixels(6);
        int width = (columns + 2) * canvas.cellWidth();
        int top = bottom - padding - page.rows().size() * canvas.lineHeight();
        canvas.card(x, top - padding, width, bottom - top + padding, OverlayColors.RAISED);
        if (page.selectedRow() >= 0) {
            canvas.fill(
                    x,
                    top + page.selectedRow() * canvas.lineHeight(),
                    width,
                    canvas.lineHeight(),
                    OverlayColors.SELECTION);
        }
        canvas.rows(x, top, page.rows(), columns);
    }
}
