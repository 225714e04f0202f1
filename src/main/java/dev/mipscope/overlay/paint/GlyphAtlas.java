package dev.mipscope.overlay.paint;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The glyphs of one text size, each rasterised when first shown and packed into rows. Owned by the device's thread. */
final class GlyphAtlas implements AutoCloseable {
    /** A glyph's rectangle in the atlas. {@code left} and {@code top} are measured from the pen on the baseline. */
    record Glyph(int atlasX, int atlasY, int width, int height, int left, int top) {}

    /** The atlas is a square, as wide as this many characters. */
    private static final int SIDE_CELLS = 64;
    /** Letters, punctuation and arrows lie below this code point, and are looked up in an array to avoid boxing. */
    private static final int COMMON_CODE_POINTS = 0x2200;

    private final Typeface regular;
    private final Typeface bold;
    private final int cellWidthPixels;
    private final int side;
    private final CanvasImage image;
    private final @Nullable Glyph[] common = new Glyph[2 * COMMON_CODE_POINTS];
    private final Map<Integer, Glyph> byGlyphIndex = new HashMap<>();
    private final Glyph missing;
    private int penX;
    private int shelfTop;
    private int shelfBottom;
    private boolean full;

    GlyphAtlas(Gpu gpu, Typeface regular, Typeface bold, int cellWidthPixels) throws OutOfDeviceMemoryException {
        this.regular = regular;
        this.bold = bold;
        this.cellWidthPixels = cellWidthPixels;
        side = SIDE_CELLS * cellWidthPixels;
        image = new CanvasImage(gpu, "font", side, side);
        missing = place(regular.rasterise(0, cellWidthPixels));
    }

    int cellWidthPixels() {
        return cellWidthPixels;
    }

    CanvasImage image() {
        return image;
    }

    boolean isFull() {
        return full;
    }

    Glyph glyph(int codePoint, boolean isBold) {
        if (codePoint >= COMMON_CODE_POINTS) {
            return find(codePoint, isBold);
        }
        int slot = 2 * codePoint + (isBold ? 1 : 0);
        Glyph glyph = common[slot];
        if (glyph == null) {
            glyph = find(codePoint, isBold);
            common[slot] = glyph;
        }
        return glyph;
    }

    @Override
    public void close() {
        image.close();
    }

    private Glyph find(int codePoint, boolean isBold) {
        Typeface face = isBold ? bold : regular;
        int index = face.glyphIndex(codePoint);
        int key = isBold ? -index : index;
        Glyph glyph = index == 0 ? missing : byGlyphIndex.get(key);
        if (glyph == null) {
            Typeface.Bitmap bitmap = face.rasterise(index, cellWidthPixels);
            if (penX + bitmap.width() > side) {
                penX = 0;
                shelfTop = shelfBottom;
            }
            full |= shelfTop + bitmap.height() > side;
            glyph = full ? missing : place(bitmap);
            byGlyphIndex.put(key, glyph);
        }
        return glyph;
    }

    private Glyph place(Typeface.Bitmap bitmap) {
        ByteBuffer rows = image.lockRows(shelfTop, bitmap.height());
        for (int y = 0; y < bitmap.height(); y++) {
            for (int x = 0; x < bitmap.width(); x++) {
                int coverage = bitmap.coverage().get(y * bitmap.width() + x) & 0xff;
                rows.putInt((y * side + penX + x) * Integer.BYTES, coverage * 0x01010101);
            }
        }
        Glyph glyph = new Glyph(penX, shelfTop, bitmap.width(), bitmap.height(), bitmap.left(), bitmap.top());
        penX += bitmap.width();
        shelfBottom = Math.max(shelfBottom, shelfTop + bitmap.height());

        return glyph;
    }
}
