package dev.mipscope.streaming.journal;

import dev.mipscope.base.Scalars;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The mips that the pixels of one picture read. Pixels are counted together when they read the same textures at the
 * same levels of detail, which tells what combination of mips makes a pixel sharp. Nothing in it depends on what is
 * resident. Immutable.
 *
 * @param exact whether every pixel was counted, and not a sample of them
 */
public record Measurement(boolean exact, List<Surface> surfaces) {
    /** Levels of detail are stored in quarters of a level, rounded towards the finer. Mip 0 is 0. */
    public static final int QUARTERS_PER_LEVEL = 4;

    // A hit is one sampled pixel. A sample usually takes one pixel in 64. A host's sample of a large picture is
    // sparser, but has at least about 10,000 hits.
    private static final int USUAL_PIXELS_PER_HIT = 64;
    private static final int LEAST_HITS = 10_000;

    /** The approximate heap size of a {@link Surface}, without the elements of its arrays. */
    private static final int SURFACE_HEADER_BYTES = 112;

    /**
     * The pixels that read one set of textures, as rows of a table with a column for each texture. A row holds the
     * level of detail at which each texture is read, and the number of pixels that read so.
     */
    public static final class Surface {
        private final int[] textures;
        private final float[] scales;
        private final int[] pixels;
        private final byte[] lods;

        /** Takes ownership of the arrays. {@code lods} is in row-major order. */
        public Surface(int[] textures, float[] scales, int[] pixels, byte[] lods) {
            this.textures = textures;
            this.scales = scales;
            this.pixels = pixels;
            this.lods = lods;
        }

        public int columns() {
            return textures.length;
        }

        public int rows() {
            return pixels.length;
        }

        public int texture(int column) {
            return textures[column];
        }

        /** Returns the demand multiplier of the object that a column's texture is on. */
        public float scale(int column) {
            return scales[column];
        }

        public int pixels(int row) {
            return pixels[row];
        }

        /** Returns the level of detail at which a row reads a column's texture, in quarters of a level from mip 0. */
        public int lod(int row, int column) {
            return lods[row * textures.length + column];
        }

        /** Returns the same pixels with one demand multiplier in every column. */
        public Surface withScale(float scale) {
            float[] same = new float[scales.length];
            Arrays.fill(same, scale);
            return new Surface(textures, same, pixels, lods);
        }

        /** Returns the finest level of detail at which any row reads a column's texture. */
        public int finestLod(int column) {
            int finest = Integer.MAX_VALUE;
            for (int row = 0; row < rows(); row++) {
                finest = Math.min(finest, lod(row, column));
            }
            return finest;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Surface surface
                    && Arrays.equals(textures, surface.textures)
                    && Arrays.equals(scales, surface.scales)
                    && Arrays.equals(pixels, surface.pixels)
                    && Arrays.equals(lods, surface.lods);
        }

        /** Hashes only the two ends of the pixel counts, which is quick and tells nearly all surfaces apart. */
        @Override
        public int hashCode() {
            return rows() == 0 ? 0 : (rows() * 31 + pixels[0]) * 31 + pixels[rows() - 1];
        }
    }

    /** Collects pixels: call {@link #read} for each texture that they read, and then {@link #add}. */
    public static final class Builder {
        /** The distinct surfaces, each as a texture id and the bits of its scale for every column. */
        private final IntSequenceInterner surfaces = new IntSequenceInterner();

        /** The distinct rows, each as its surface's number and then a level of detail for every column. */
        private final IntSequenceInterner rows = new IntSequenceInterner();

        private int[] rowPixels = new int[64];

        // The reads since the last add, in the layouts of surfaces and rows.
        private int[] columns = new int[16];
        private int[] row = new int[1 + columns.length / 2];
        private int columnCount;

        public void read(int texture, float scale, int lod) {
            int clamped = Scalars.clamp(lod, Byte.MIN_VALUE, Byte.MAX_VALUE);
            int scaleBits = Float.floatToIntBits(scale);
            for (int column = 0; column < columnCount; column++) {
                if (columns[2 * column] == texture && columns[2 * column + 1] == scaleBits) {
                    row[1 + column] = Math.min(row[1 + column], clamped);
                    return;
                }
            }
            if (2 * columnCount == columns.length) {
                columns = Arrays.copyOf(columns, 2 * columns.length);
                row = Arrays.copyOf(row, 1 + columns.length / 2);
            }
            columns[2 * columnCount] = texture;
            columns[2 * columnCount + 1] = scaleBits;
            row[++columnCount] = clamped;
        }

        /** Counts pixels that make the reads since the last call. Pixels with no reads are untextured, and left out. */
        public void add(int pixels) {
            if (columnCount > 0 && pixels > 0) {
                row[0] = surfaces.numberOf(columns, 2 * columnCount);
                int number = rows.numberOf(row, 1 + columnCount);
                if (number == rowPixels.length) {
                    rowPixels = Arrays.copyOf(rowPixels, 2 * number);
                }
                rowPixels[number] += pixels;
            }
            columnCount = 0;
        }

        /** Adds all of a measurement, with its numbers of pixels multiplied by a weight. */
        public void addAll(Measurement measurement, double weight) {
            for (Surface surface : measurement.surfaces()) {
                for (int at = 0; at < surface.rows(); at++) {
                    for (int column = 0; column < surface.columns(); column++) {
                        read(surface.texture(column), surface.scale(column), surface.lod(at, column));
                    }
                    add((int) Math.round(surface.pixels(at) * weight));
                }
            }
        }

        public Measurement build(boolean exact) {
            int[] rowsLeft = new int[surfaces.count()];
            for (int number = 0; number < rows.count(); number++) {
                rowsLeft[rows.value(number, 0)]++;
            }
            Surface[] built = new Surface[surfaces.count()];
            Arrays.setAll(built, number -> blank(number, rowsLeft[number]));
            for (int number = rows.count() - 1; number >= 0; number--) {
                Surface surface = built[rows.value(number, 0)];
                int place = --rowsLeft[rows.value(number, 0)];
                surface.pixels[place] = rowPixels[number];
                for (int column = 0; column < surface.columns(); column++) {
                    surface.lods[place * surface.columns() + column] = (byte) rows.value(number, 1 + column);
                }
            }
            return new Measurement(exact, List.of(built));
        }

        private Surface blank(int number, int rowCount) {
            int[] textures = new int[surfaces.length(number) / 2];
            float[] scales = new float[textures.length];
            for (int column = 0; column < textures.length; column++) {
                textures[column] = surfaces.value(number, 2 * column);
                scales[column] = Float.intBitsToFloat(surfaces.value(number, 2 * column + 1));
            }
            return new Surface(textures, scales, new int[rowCount], new byte[rowCount * textures.length]);
        }
    }

    /** Returns a copy with its texture ids mapped. A surface with a texture whose new id is negative is left out. */
    public Measurement renumbered(IntUnaryOperator ids) {
        List<Surface> kept = new ArrayList<>(surfaces.size());
        for (Surface old : surfaces) {
            int[] textures = new int[old.columns()];
            boolean known = true;
            for (int column = 0; column < textures.length; column++) {
                textures[column] = ids.applyAsInt(old.textures[column]);
                known &= textures[column] >= 0;
            }
            if (known) {
                kept.add(new Surface(textures, old.scales, old.pixels, old.lods));
            }
        }
        return new Measurement(exact, List.copyOf(kept));
    }

    /** Returns the number of textured pixels. */
    public long pixels() {
        long sum = 0;
        for (Surface surface : surfaces) {
            for (int pixels : surface.pixels) {
                sum += pixels;
            }
        }
        return sum;
    }

    /**
     * Returns how many pixels each sampled one stands for, or 0 for an exact count. It is inferred from the smallest
     * row, which is taken to be one sampled pixel. The result is capped, since in a plain picture even that row has
     * many.
     */
    public int pixelsPerHit() {
        if (exact) {
            return 0;
        }
        long least = Math.max(USUAL_PIXELS_PER_HIT, pixels() / LEAST_HITS);
        for (Surface surface : surfaces) {
            for (int pixels : surface.pixels) {
                least = Math.min(least, pixels);
            }
        }
        return (int) least;
    }

    /** Returns the approximate heap size of this measurement. */
    public long sizeBytes() {
        long bytes = 0;
        for (Surface surface : surfaces) {
            bytes += SURFACE_HEADER_BYTES + 8L * surface.columns() + 4L * surface.rows() + surface.lods.length;
        }
        return bytes;
    }

    /** Returns how many mips of a chain a read at a level of detail needs. */
    public static int mipsFor(int mipCount, int lod) {
        return mipCount - Scalars.clamp(Math.floorDiv(lod, QUARTERS_PER_LEVEL), 0, mipCount - 1);
    }
}
