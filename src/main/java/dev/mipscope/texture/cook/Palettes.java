package dev.mipscope.texture.cook;

import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.texel.MipLevelData;
import java.util.Arrays;
import java.util.BitSet;

/** Recognises palettes and lookup tables. Each of their texels colours whole surfaces, so compression ruins them. */
final class Palettes {
    /** The largest error, out of 255, of rounding a channel to five bits. */
    private static final int BC1_ROUNDING_ERROR = 4;

    private static final int BLOCK_SIDE = 4;

    /** The most colours that a palette has: texels in a tiny image, or cells in a stretched one. */
    private static final int MOST_COLORS = 32 * 32;

    /**
     * The largest stretched palette that stays uncompressed, which bounds the memory that it can cost. At 1024 texels a
     * side, each of 256 stripes fills whole blocks, and so survives compression.
     */
    private static final int MOST_STRETCHED_TEXELS = 512 * 512;

    private Palettes() {}

    /**
     * Returns whether compression harms an image that is too small for it to save much. In a strip thinner than a
     * block, a tiny image or a stretched palette, any error beyond BC1's rounding counts as harm. In other small
     * images, only a visible error does.
     */
    static boolean isBetterUncompressed(MipLevelData top, CompressionError error) {
        if (error.worst() <= BC1_ROUNDING_ERROR) {
            return false;
        }
        int shortSide = Math.min(top.width(), top.height());
        boolean isNarrow = 4 * shortSide <= Math.max(top.width(), top.height());
        return shortSide < BLOCK_SIDE
                || top.texelCount() <= MOST_COLORS
                || (top.texelCount() <= (isNarrow ? 256 * 64 : 64 * 64) && error.isVisible())
                || (top.texelCount() <= MOST_STRETCHED_TEXELS && isStretched(top));
    }

    /**
     * Returns whether an image is a palette whose rows or columns were repeated, to make it square or easier to see. It
     * is then a grid of a few cells of one colour each. Cells that have whole blocks to themselves survive compression,
     * so the grid counts only if its columns or its rows are thin.
     */
    private static boolean isStretched(MipLevelData level) {
        int texelBytes = level.format().blockBytes();
        BitSet columnStarts = new BitSet();
        BitSet rowStarts = new BitSet();
        columnStarts.set(0);
        byte[] row = new byte[level.rowBytes()];
        byte[] above = new byte[0];
        for (int y = 0; y < level.height(); y++) {
            level.readRow(y, row);
            if (Arrays.equals(row, above)) {
                continue;
            }
            above = row.clone();
            rowStarts.set(y);
            for (int at = texelBytes; at < row.length; at++) {
                if (row[at] != row[at - texelBytes]) {
                    columnStarts.set(at / texelBytes);
                }
            }
            if (columnStarts.cardinality() * rowStarts.cardinality() > MOST_COLORS) {
                return false;
            }
        }
        return areThin(columnStarts) || areThin(rowStarts);
    }

    /**
     * Returns whether at least three in four stripes are thinner than a block, given where each starts. Thin lines
     * between wide cells do not qualify, since they are only half of the stripes.
     */
    private static boolean areThin(BitSet starts) {
        long thin = starts.stream()
                .filter(start -> start > 0 && start - starts.previousSetBit(start - 1) < BLOCK_SIDE)
                .count();
        return 4 * thin >= 3L * starts.cardinality();
    }
}
