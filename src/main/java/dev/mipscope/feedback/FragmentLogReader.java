package dev.mipscope.feedback;

import dev.mipscope.base.Scalars;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.journal.Measurement;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts the fragments that {@code host.glsl} logged into a histogram. They come in any order, hidden ones too, so depth
 * is tested here. The shader documents the layout of a record.
 */
final class FragmentLogReader {
    /** A record starts with a word of packed fields and the fragment's nearness. */
    private static final int HEAD_WORDS = 2;

    /** Each texture read in a record is the texture's id and four UV gradients. */
    private static final int READ_WORDS = 5;

    private static final int TILE_BITS = 12;
    private static final int TILE_MASK = (1 << TILE_BITS) - 1;
    private static final int COUNT_MASK = 0x7f;
    private static final int NO_RECORD = -1;

    /** A mip with less weight than this in trilinear filtering counts as not read, as in {@code feedback.glsl}. */
    private static final double LEAST_WEIGHT = 1.0 / 256;

    /**
     * A texture that the log names. The histogram treats each texture as a draw of its own, numbered {@code draw}. The
     * width and height are those of the source's mip 0.
     */
    record LoggedTexture(int draw, double width, double height, SamplerDesc sampler) {
        /**
         * Returns a read's level of detail, as {@code feedbackLevel} in {@code feedback.glsl} does. A host's shader
         * logs only the UV's gradients, since it does not know the source's size.
         */
        int lod(double uAlongX, double vAlongX, double uAlongY, double vAlongY) {
            double texels = filterWidth(uAlongX * width, vAlongX * height, uAlongY * width, vAlongY * height);
            double bias = MapFootprint.mipBias(sampler);
            double lod = (Scalars.fastLog2(texels) + bias + LEAST_WEIGHT) * Measurement.QUARTERS_PER_LEVEL;
            // Gradients that are not numbers ask for nothing.
            return lod < FeedbackTexel.COARSEST_LOD
                    ? (int) Math.max(FeedbackTexel.FINEST_LOD, Math.floor(lod))
                    : FeedbackTexel.COARSEST_LOD;
        }

        /** Returns how many texels of mip 0 one sample spans, from a pixel's two steps in texels. */
        private double filterWidth(double ux, double vx, double uy, double vy) {
            if (sampler.anisotropy() == 1) {
                return Math.max(length(ux, vx), length(uy, vy));
            }
            // The steps map a round pixel to an ellipse, whose axes are the sum and the difference of these two.
            double turning = length(ux + vy, vx - uy) / 2;
            double mirroring = length(ux - vy, vx + uy) / 2;
            double minorAxis = Math.abs(turning - mirroring);
            double majorAxis = turning + mirroring;
            return Math.max(minorAxis, majorAxis / sampler.anisotropy());
        }

        private static double length(double u, double v) {
            return Math.sqrt(u * u + v * v);
        }
    }

    private final Map<Integer, LoggedTexture> known = new HashMap<>();
    private int[] words = new int[0];

    /** Links each record to the previous record of its tile. The index is the record's offset over HEAD_WORDS. */
    private int[] earlier = new int[0];

    private int[] lastOfTile = new int[0];
    private long[] tileTexels = new long[16];

    /**
     * Adds a log to a histogram. {@code textures} looks up a logged id. It is called once for each known id, and
     * returns null for an unknown one, whose reads are skipped.
     */
    void read(IntBuffer records, Function<Integer, @Nullable LoggedTexture> textures, FeedbackHistogram histogram) {
        known.clear();
        int tiles = linkByTile(records);
        for (int tile = 0; tile < tiles; tile++) {
            int texelCount = findShownTexels(tile, textures);
            Arrays.sort(tileTexels, 0, texelCount);
            for (int i = 0, bin = FeedbackHistogram.BLANK; i < texelCount; i++) {
                bin = histogram.add(bin, tileTexels[i]);
            }
        }
    }

    /** Puts a tile's visible reads in {@link #tileTexels}, and returns how many there are. */
    private int findShownTexels(int tile, Function<Integer, @Nullable LoggedTexture> textures) {
        float front = nearestCover(tile);
        int count = 0;
        for (int record = lastOfTile[tile]; record != NO_RECORD; record = earlier[record / HEAD_WORDS]) {
            boolean isVisible = nearness(record) >= front;
            for (int at = record + HEAD_WORDS; isVisible && at < end(record); at += READ_WORDS) {
                LoggedTexture texture = known.computeIfAbsent(words[at], textures);
                if (texture == null) {
                    continue;
                }
                if (count == tileTexels.length) {
                    tileTexels = Arrays.copyOf(tileTexels, 2 * count);
                }
                tileTexels[count++] = FeedbackTexel.of(
                        texture.draw(),
                        texture.lod(floatAt(at + 1), floatAt(at + 2), floatAt(at + 3), floatAt(at + 4)));
            }
        }
        return count;
    }

    /** Links the records of each tile into a list, and returns how many tiles there are. */
    private int linkByTile(IntBuffer records) {
        int size = records.remaining();
        if (words.length < size) {
            words = new int[2 * size];
            earlier = new int[words.length / HEAD_WORDS];
        }
        records.get(words, 0, size);
        int columns = 0;
        int rows = 0;
        for (int at = 0; at < size && end(at) <= size; at = end(at)) {
            columns = Math.max(columns, (words[at] & TILE_MASK) + 1);
            rows = Math.max(rows, (words[at] >> TILE_BITS & TILE_MASK) + 1);
        }
        if (lastOfTile.length < columns * rows) {
            lastOfTile = new int[columns * rows];
        }
        Arrays.fill(lastOfTile, NO_RECORD);
        for (int at = 0; at < size && end(at) <= size; at = end(at)) {
            int tile = (words[at] >> TILE_BITS & TILE_MASK) * columns + (words[at] & TILE_MASK);
            earlier[at / HEAD_WORDS] = lastOfTile[tile];
            lastOfTile[tile] = at;
        }
        return columns * rows;
    }

    /** Returns the nearness of a tile's nearest opaque fragment, which hides all behind it. */
    private float nearestCover(int tile) {
        float front = Float.NEGATIVE_INFINITY;
        for (int at = lastOfTile[tile]; at != NO_RECORD; at = earlier[at / HEAD_WORDS]) {
            // The opaque flag is the word's sign bit.
            boolean isOpaque = words[at] < 0;
            front = isOpaque ? Math.max(front, nearness(at)) : front;
        }
        return front;
    }

    /** Returns a record's nearness, which grows towards the eye. */
    private float nearness(int record) {
        return floatAt(record + 1);
    }

    private int end(int record) {
        return record + HEAD_WORDS + READ_WORDS * (words[record] >> (2 * TILE_BITS) & COUNT_MASK);
    }

    private float floatAt(int at) {
        return Float.intBitsToFloat(words[at]);
    }
}
