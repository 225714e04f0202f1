package dev.mipscope.app.inspector;

import dev.mipscope.base.Scalars;
import dev.mipscope.base.Units;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.overlay.paint.PixelBox;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/** Paints the texture viewer's mip chain: a row for each level, marked as resident, wanted and read by pixels. */
final class MipTable implements AutoCloseable {
    // Each cell starts at this column of characters.
    private static final int SIZE_COLUMN = 3;
    private static final int RESIDENT_COLUMN = 15;
    private static final int WANTED_COLUMN = 24;
    private static final int PIXELS_COLUMN = 31;
    private static final int COLUMNS = 37;

    /** A share of the pixels below this would be rounded to 0%. */
    private static final double LEAST_ROUNDED_SHARE = 0.005;

    // The cells are as wide as their headings.
    private static final Line RESIDENT = Line.of(Style.GOOD.of("Resident"));
    private static final Line WANTED = Line.of(Style.NAME.of("Wanted"));
    private static final Line PIXELS = Line.of(Style.WARNING.of("Pixels"));

    private static final int TALLEST_ROW_POINTS = 64;
    private static final int FILL_ALPHA = 0x50;

    private final Buttons buttons;
    private final List<PreviewPane> thumbnails = new ArrayList<>();

    MipTable(Gpu gpu, Executor worker, Buttons buttons) {
        this.buttons = buttons;
        for (int mip = 0; mip < MipChain.fullMipCount(MipChain.MAX_SIDE, 1); mip++) {
            thumbnails.add(new PreviewPane(gpu, worker));
        }
    }

    static int width(Canvas canvas, int height, int mipCount) {
        return rowHeight(canvas, height, mipCount) + COLUMNS * canvas.cellWidth() + canvas.pixels(20);
    }

    void paint(Canvas canvas, PixelBox box, TextureViewerState view, List<MipRow> rows) {
        int rowHeight = rowHeight(canvas, box.height(), rows.size());
        int left = box.x() + rowHeight + canvas.pixels(10);
        int top = box.y() + canvas.pixels(4);
        int cell = canvas.cellWidth();
        canvas.text(left - cell, top, Line.of(Style.DIM.of("Mip Size")), COLUMNS);
        canvas.text(left + RESIDENT_COLUMN * cell, top, RESIDENT, COLUMNS);
        canvas.text(left + WANTED_COLUMN * cell, top, WANTED, COLUMNS);
        canvas.text(left + PIXELS_COLUMN * cell, top, PIXELS, COLUMNS);
        long allPixels = rows.stream().mapToLong(row -> row.pixels().orElse(0)).sum();
        // The smallest come first, as their thumbnails are ready soonest.
        for (int mip = rows.size() - 1; mip >= 0; mip--) {
            int y = box.y() + headerHeight(canvas) + mip * rowHeight;
            if (y + rowHeight <= box.bottom()) {
                int chosen = mip;
                PixelBox line = new PixelBox(box.x(), y, box.width(), rowHeight);
                buttons.row(canvas, line, mip == view.mip(), () -> view.chooseMip(chosen));
                paintThumbnail(canvas, view, mip, line);
                paintRow(canvas, rows.get(mip), allPixels, left, y + (rowHeight - canvas.lineHeight()) / 2);
            }
        }
    }

    @Override
    public void close() {
        thumbnails.forEach(PreviewPane::close);
    }

    private void paintThumbnail(Canvas canvas, TextureViewerState view, int mip, PixelBox line) {
        int side = line.height() - canvas.pixels(3);
        double scale = (double) side / Math.max(view.texture.width(), view.texture.height());
        int width = (int) Math.max(1, Math.round(view.texture.width() * scale));
        int height = (int) Math.max(1, Math.round(view.texture.height() * scale));
        PixelBox place = new PixelBox(
                line.x() + canvas.pixels(6) + (side - width) / 2,
                line.y() + (line.height() - height) / 2,
                width,
                height);
        thumbnails
                .get(mip)
                .paint(canvas, view, new StoredTexels.Cooked(view.texture.spec().source()), mip, place, place);
    }

    private static void paintRow(Canvas canvas, MipRow row, long allPixels, int left, int y) {
        int cell = canvas.cellWidth();
        Style style = row.resident() ? Style.PLAIN : Style.DIM;
        canvas.text(left + (row.mip() < 10 ? cell : 0), y, Line.of(style.of(String.valueOf(row.mip()))), 2);
        canvas.text(left + SIZE_COLUMN * cell, y, Line.of(style.of(row.width() + "x" + row.height())), COLUMNS);
        Span size = style.of(bytesText(row.sizeBytes()));
        paintCell(
                canvas,
                left + RESIDENT_COLUMN * cell,
                y,
                RESIDENT.columns(),
                size,
                row.resident() ? 1 : 0,
                OverlayColors.GOOD);
        Span wanted = row.wanted() ? Style.PLAIN.of("yes") : Style.DIM.of(row.allowed() ? "" : "capped");
        paintCell(
                canvas,
                left + WANTED_COLUMN * cell,
                y,
                WANTED.columns(),
                wanted,
                row.wanted() ? 1 : 0,
                OverlayColors.ACCENT);
        double share = (double) row.pixels().orElse(0) / Math.max(1, allPixels);
        String percent = share == 0 ? "" : share < LEAST_ROUNDED_SHARE ? "<1%" : Math.round(100 * share) + "%";
        Span read =
                row.pixels().isEmpty() ? Style.DIM.of("?") : (row.resident() ? Style.PLAIN : Style.WARNING).of(percent);
        paintCell(canvas, left + PIXELS_COLUMN * cell, y, PIXELS.columns(), read, share, OverlayColors.WARNING);
    }

    /** Paints text against the right edge of a cell, over a bar that fills a share of it. */
    private static void paintCell(Canvas canvas, int x, int y, int columns, Span text, double share, int rgba) {
        int margin = canvas.pixels(2);
        int width = (int) Math.ceil(share * (columns * canvas.cellWidth() + 2 * margin));
        canvas.fill(x - margin, y + 1, width, canvas.lineHeight() - 1, (rgba & ~0xFF) | FILL_ALPHA);
        Line line = Line.of(text);
        canvas.text(x + (columns - line.columns()) * canvas.cellWidth(), y, line, columns);
    }

    private static String bytesText(long bytes) {
        if (bytes >= Units.MB) {
            return Formats.decimal(Units.toMegabytes(bytes), bytes < 100L * Units.MB ? 1 : 0) + " MB";
        }
        return bytes >= 1024 ? Math.round(bytes / 1024.0) + " KB" : bytes + "  B";
    }

    private static int headerHeight(Canvas canvas) {
        return canvas.lineHeight() + canvas.pixels(8);
    }

    private static int rowHeight(Canvas canvas, int height, int mipCount) {
        int room = (height - headerHeight(canvas)) / mipCount;
        return Scalars.clamp(room, canvas.lineHeight(), canvas.pixels(TALLEST_ROW_POINTS));
    }
}
