package dev.mipscope.overlay;

import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import java.util.List;

/**
 * Draws over a finished frame. Each {@code record} method adds at most one pass to a list, which the caller must
 * submit. The target must be single-sample RGBA8 with display-encoded values, and {@code scale} is the display's pixels
 * per point. Owned by the device's thread; close it before the {@link Gpu}.
 */
public final class Overlay implements AutoCloseable {
    private static final Line TITLE = Line.of(Style.HEADING.of("Mipscope"));

    private final Canvas canvas;
    private final Panels panels;
    private final DropDownPainter dropDownPainter;
    private final Caption caption;
    private boolean crosshair;
    private String hintText = "";
    private Line hint = Line.EMPTY;

    public Overlay(Gpu gpu, DropDownConsole dropDown, Panels panels) throws OutOfDeviceMemoryException {
        this.canvas = new Canvas(gpu);
        this.panels = panels;
        this.dropDownPainter = new DropDownPainter(dropDown, canvas);
        this.caption = new Caption(canvas);
    }

    public void setCrosshair(boolean shown) {
        crosshair = shown;
    }

    /** Sets the line at the bottom of the window. An empty string hides it. */
    public void setHint(String text) {
        if (!text.equals(hintText)) {
            hintText = text;
            hint = Line.of(text);
        }
    }

    /** Sets the text of the card above the hint, which is wrapped and drawn on top. An empty string hides it. */
    public void setCaption(String text) {
        caption.set(text);
    }

    /**
     * Draws everything that is switched on. {@code nowSeconds} is any monotonic clock, and paces animation and refresh.
     */
    public void record(CommandList list, Descriptor target, int width, int height, float scale, double nowSeconds) {
        canvas.begin(width, height, scale);
        int consoleBottom = dropDownPainter.advance(nowSeconds);
        if (crosshair) {
            paintCrosshair();
        }
        int hintTop = hintText.isEmpty() ? height : paintHint();
        int captionTop = caption.top(hintTop);
        paintPanels(panels.contents(nowSeconds), consoleBottom, captionTop);
        if (consoleBottom > 0) {
            dropDownPainter.paint(consoleBottom);
        }
        caption.paint(captionTop);
        canvas.record(list, target);
    }

    /** Returns whether the latest overlay was empty, so that no pass was recorded. */
    public boolean isBlank() {
        return canvas.isBlank();
    }

    public void recordPanels(CommandList list, Descriptor target, int width, int height, float scale) {
        canvas.begin(width, height, scale);
        paintPanels(panels.refresh(), 0, height);
        canvas.record(list, target);
    }

    /** Covers the target with a label and a bar that is {@code fraction} (0 to 1) full. */
    public void recordLoading(
            CommandList list, Descriptor target, int width, int height, float scale, String label, double fraction) {
        canvas.begin(width, height, scale);
        int columns = Math.max(8, Math.min(52, width / canvas.cellWidth() - 4));
        int barWidth = columns * canvas.cellWidth();
        int x = (width - barWidth) / 2;
        int y = height / 2;
        double done = fraction > 0 ? Math.min(1, fraction) : 0;
        Line percent = Line.of((int) (done * 100), "%");
        canvas.fill(0, 0, width, height, OverlayColors.BACKDROP);
        canvas.text(x, y - canvas.pixels(28), TITLE, columns);
        canvas.fill(x, y, barWidth, canvas.pixels(4), OverlayColors.EDGE);
        canvas.fill(x, y, (int) Math.round(barWidth * done), canvas.pixels(4), OverlayColors.ACCENT);
        canvas.text(x, y + canvas.pixels(14), Line.of(Style.DIM.of(label)), columns - 5);
        canvas.text(x + barWidth - percent.columns() * canvas.cellWidth(), y + canvas.pixels(14), percent, columns);
        canvas.record(list, target);
    }

    @Override
    public void close() {
        canvas.close();
    }

    private void paintPanels(List<Panels.Content> contents, int top, int bottom) {
        if (contents.isEmpty()) {
            return;
        }
        PanelLayout.Area area =
                new PanelLayout.Area(top, canvas.width(), bottom, canvas.cellWidth(), canvas.lineHeight());
        for (PanelLayout.Card card : PanelLayout.place(contents, area)) {
            canvas.card(card.x(), card.y(), card.width(), card.height(), OverlayColors.CARD);
            for (int i = 0; i < card.boxes().size(); i++) {
                paintBox(card.boxes().get(i), card, area.padding());
            }
            for (int i = 0; i < card.lines().size(); i++) {
                int y = card.y() + area.padding() + i * area.lineHeight();
                canvas.text(card.x() + area.padding(), y, card.lines().get(i), card.columns());
            }
        }
    }

    private void paintBox(PanelFigure.Box box, PanelLayout.Card card, int padding) {
        int left = (int) Math.round(box.column() * canvas.cellWidth());
        int right = Math.max(
                left + canvas.pixels(1), (int) Math.round((box.column() + box.columns()) * canvas.cellWidth()));
        double row = box.row() - card.firstRow();
        int top = (int) Math.round(row * canvas.lineHeight());
        int bottom = Math.max(top + canvas.pixels(1), (int) Math.round((row + box.rows()) * canvas.lineHeight()));
        canvas.fill(
                card.x() + padding + left,
                card.y() + padding + Math.max(0, top),
                Math.min(right, card.width() - 2 * padding) - left,
                Math.min(bottom, card.height() - 2 * padding) - Math.max(0, top),
                box.rgba());
    }

    /** The crosshair is light with a dark outline, so that it shows against any scene. */
    private void paintCrosshair() {
        int x = canvas.width() / 2;
        int y = canvas.height() / 2;
        int line = canvas.pixels(1);
        int arm = canvas.pixels(5);
        canvas.fill(x - arm - line, y - line, 2 * arm + 3 * line, 3 * line, OverlayColors.SHADOW);
        canvas.fill(x - line, y - arm - line, 3 * line, 2 * arm + 3 * line, OverlayColors.SHADOW);
        canvas.fill(x - arm, y, 2 * arm + line, line, OverlayColors.BRIGHT);
        canvas.fill(x, y - arm, line, 2 * arm + line, OverlayColors.BRIGHT);
    }

    /** Paints the hint and returns its top edge. */
    private int paintHint() {
        int margin = canvas.pixels(10);
        int columns = Math.min(hint.columns(), (canvas.width() - 4 * margin) / canvas.cellWidth());
        int height = canvas.lineHeight() + canvas.pixels(8);
        int top = canvas.height() - margin - height;
        canvas.card(margin, top, columns * canvas.cellWidth() + 2 * margin, height, OverlayColors.CARD);
        canvas.text(2 * margin, top + canvas.pixels(4), hint, columns);
        return top;
    }
}
