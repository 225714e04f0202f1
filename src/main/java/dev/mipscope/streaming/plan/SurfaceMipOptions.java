package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Measurement;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The combinations of mip counts that make one surface sharper, in rising order. A surface is the pixels that read one
 * set of textures. Each option gives the surface's textures more mips than the one before, and makes more of its pixels
 * sharp. Immutable.
 */
final class SurfaceMipOptions {
    /** The surface's distinct texture ids, in rising order. */
    final int[] textures;

    final RuleTable[] tables;

    /** The mip count of each texture, for one option after another. */
    private final byte[] mips;

    /** The number of sharp pixels, indexed by how many options have been reached. */
    private final long[] sharpPixels;

    private int optionCount;

    /**
     * Builds the options from a surface's measured rows.
     *
     * @param tables returns null for a texture that is to be left out
     * @param finerQuarters for each column, how many quarters of a level finer than measured its level of detail is
     *     taken
     *     to be
     */
    SurfaceMipOptions(
            Measurement.Surface surface, IntFunction<@Nullable RuleTable> tables, IntUnaryOperator finerQuarters) {
        textures = distinctTextures(surface, tables);
        this.tables = new RuleTable[textures.length];
        byte[] needs = new byte[surface.rows() * textures.length];
        for (int column = 0; column < surface.columns(); column++) {
            RuleTable table = tables.apply(surface.texture(column));
            if (table != null) {
                int index = Arrays.binarySearch(textures, surface.texture(column));
                this.tables[index] = table;
                int finer = finerQuarters.applyAsInt(column);
                for (int row = 0, at = index; row < surface.rows(); row++, at += textures.length) {
                    needs[at] = (byte) Math.max(needs[at], table.mipsForLod(surface.lod(row, column) - finer));
                }
            }
        }
        mips = new byte[needs.length];
        sharpPixels = new long[surface.rows() + 1];
        for (long entry : sortRowsByNeed(needs, surface.rows())) {
            add(needs, (int) entry, surface.pixels((int) entry));
        }
    }

    int optionCount() {
        return optionCount;
    }

    /** Returns the mips that an option gives the texture at an index in {@link #textures}. */
    int mips(int option, int index) {
        return mips[option * textures.length + index];
    }

    /** Returns the pixels that a range of options, both ends included, makes sharp. */
    long pixels(int firstOption, int lastOption) {
        return sharpPixels[lastOption + 1] - sharpPixels[firstOption];
    }

    private static int[] distinctTextures(Measurement.Surface surface, IntFunction<@Nullable RuleTable> tables) {
        int[] sorted = new int[surface.columns()];
        Arrays.setAll(sorted, surface::texture);
        Arrays.sort(sorted);
        int count = 0;
        for (int texture : sorted) {
            if ((count == 0 || sorted[count - 1] != texture) && tables.apply(texture) != null) {
                sorted[count++] = texture;
            }
        }
        return Arrays.copyOf(sorted, count);
    }

    /** Sorts the rows by the total mips that they need. Each result has the row in its low 32 bits. */
    private long[] sortRowsByNeed(byte[] needs, int rows) {
        long[] order = new long[rows];
        for (int row = 0; row < rows; row++) {
            long sum = 0;
            for (int index = 0; index < textures.length; index++) {
                sum += needs[row * textures.length + index];
            }
            order[row] = sum << Integer.SIZE | row;
        }
        Arrays.sort(order);
        return order;
    }

    /** Adds a row as a new option, or to the last option if that already gives all that the row needs. */
    private void add(byte[] needs, int row, int pixels) {
        boolean higher = optionCount == 0;
        for (int index = 0; index < textures.length; index++) {
            int below = optionCount == 0 ? 0 : mips(optionCount - 1, index);
            int need = needs[row * textures.length + index];
            mips[optionCount * textures.length + index] = (byte) Math.max(below, need);
            higher |= need > below;
        }
        if (higher) {
            sharpPixels[optionCount + 1] = sharpPixels[optionCount];
            optionCount++;
        }
        sharpPixels[optionCount] += pixels;
    }
}
