package dev.mipscope.overlay;

import dev.mipscope.base.Scalars;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Wrapping;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws over a finished frame. Each {@code record} method adds at most one pass to a list, which the caller must
 * submit. The target must be single-sample RGBA8 with display-encoded (sRGB) values, and {@code scale} is the display's
 * pixels per point. Owned by the device's thread; close it before the {@link Gpu}.
 */
public final class Overlay implements AutoCloseable {
    private static final Line TITLE = Line.of(Style.HEADING.of("Mipscope"));

    private static final int MOST_ROWS_OF_A_NOTICE = 3;
    private static final int FOOTER_MARGIN_POINTS = 10;
    private static final int NARROWEST_LOADING_COLUMNS = 8;
    private static final int WIDEST_LOADING_COLUMNS = 52;

    private final Canvas canvas;
    private final DropDownConsole dropDown;
    private final Panels panels;
    private final DropDownPainter dropDownPainter;
    private final Caption caption;
    private final List<Line> footer = new ArrayList<>();
    private OverlayLayer layer = OverlayLayer.NONE;
    private boolean showsNotices;
    private boolean crosshair;
    private String hintText = "";
    private Line hint = Line.EMPTY;

    public Overlay(Gpu gpu, DropDownConsole dropDown, Panels panels) throws OutOfDeviceMemoryException {
        this.canvas = new Canvas(gpu);
        this.dropDown = dropDown;
        this.panels = panels;
        this.dropDownPainter = new DropDownPainter(dropDown, canvas);
        this.caption = new Caption(canvas);
    }

    public void setLayer(OverlayLayer next) {
        layer = next;
    }

    /**
     * Shows the console's {@link Notices} at the bottom of the window. They are off at first, as a game's players must
     * not see them.
     */
    public void showNotices() {
        showsNotices = true;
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
        int footerTop = layOutFooter(nowSeconds);
        int captionTop = caption.top(footerTop);
        layer.paint(canvas, consoleBottom, captionTop);
        if (!layer.coversPicture()) {
            if (crosshair) {
                paintCrosshair();
            }
            paintPanels(panels.contents(nowSeconds), consoleBottom, captionTop);
            layer.paintOverPanels(canvas, consoleBottom, captionTop);
        }
        paintFooter(footerTop);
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

    /** Draws the layer and the panels alone, as a screenshot shows them. */
    public void recordPanels(CommandList list, Descriptor target, int width, int height, float scale) {
        canvas.begin(width, height, scale);
        layer.paint(canvas, 0, height);
        if (!layer.coversPicture()) {
            paintPanels(panels.refresh(), 0, height);
            layer.paintOverPanels(canvas, 0, height);
        }
        canvas.record(list, target);
    }

    /** Covers the target with a label and a bar that is {@code fraction} (0 to 1) full. */
    public void recordLoading(
            CommandList list, Descriptor target, int width, int height, float scale, String label, double fraction) {
        canvas.begin(width, height, scale);
        int columns = Scalars.clamp(width / canvas.cellWidth() - 4, NARROWEST_LOADING_COLUMNS, WIDEST_LOADING_COLUMNS);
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
            canvas.rows(card.x() + area.padding(), card.y() + area.padding(), card.lines(), card.columns());
        }
    }

    /**
     * Paints the part of one of a panel's rectangles, such as a graph's bar, that lies on this card. A tall panel is
     * split over several cards.
     */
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

    /** Paints the crosshair light with a dark outline, so that it shows against any scene. */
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

    /** Collects the rows of the notices and the hint, and returns the top edge of their card. */
    private int layOutFooter(double nowSeconds) {
        footer.clear();
        if (showsNotices) {
            List<Line> notices = dropDown.notices().lines(nowSeconds, dropDown.isOpen());
            // An iterator would be garbage in every frame.
            for (int i = 0; i < notices.size(); i++) {
                List<Line> rows = Wrapping.forWindow(notices.get(i), footerColumns());
                footer.addAll(rows.subList(0, Math.min(rows.size(), MOST_ROWS_OF_A_NOTICE)));
            }
        }
        if (!hintText.isEmpty()) {
            footer.add(hint);
        }
        return canvas.height() - (footer.isEmpty() ? 0 : canvas.pixels(18) + footer.size() * canvas.lineHeight());
    }

    private void paintFooter(int top) {
        if (footer.isEmpty()) {
            return;
        }
        int margin = canvas.pixels(FOOTER_MARGIN_POINTS);
        int columns = Math.min(footerColumns(), Canvas.widest(footer));
        int height = footer.size() * canvas.lineHeight() + canvas.pixels(8);
        canvas.card(margin, top, columns * canvas.cellWidth() + 2 * margin, height, OverlayColors.CARD);
        canvas.rows(2 * margin, top + canvas.pixels(4), footer, columns);
    }

    private int footerColumns() {
        return Math.max(1, (canvas.width() - 4 * canvas.pixels(FOOTER_MARGIN_POINTS)) / canvas.cellWidth());
    }
}
