package dev.mipscope.diagnostics.audit;

import java.util.Arrays;

/**
 * Tells whether an image was scaled up from a smaller one. A photograph or a painting has about as much energy in each
 * octave of detail as in the next. Scaling up leaves the finest octaves almost empty: in a cosine transform if it was
 * done with a smooth filter, and in the differences within squares of texels if they were repeated.
 */
final class UpscaleDetector implements TexelStrips.Visitor {
    private static final int TILE = TexelStrips.ROWS;

    /** The octaves that a tile can tell apart, the finest first. They reveal scaling by 2, 4 or 8. */
    private static final int OCTAVES = 4;

    /** The finest octaves are empty if together they have at most this share of the next coarser octave's energy. */
    private static final double EMPTY_SHARE = 0.2;

    /** Energies are mean squares of values from 0 to 255. Rounding and block compression add about this much. */
    private static final double NOISE_ENERGY = 0.5;

    /** An octave with less energy than this is too faint to judge the finer ones by. */
    private static final double LEAST_ENERGY = 6;

    /**
     * A tile has fine detail if the octaves that would be dropped have more than this energy, and more than
     * {@link #DETAIL_SHARE} of the next coarser octave's.
     */
    private static final double DETAIL_ENERGY = 16;

    private static final double DETAIL_SHARE = 0.4;

    /**
     * An image with detail in more than this share of its tiles, such as an atlas with some lettering, does not count
     * as scaled up.
     */
    private static final double MOST_DETAILED_TILES = 0.005;

    private static final float[] COSINES = cosines();

    /**
     * The energy in each octave, by either the cosine transform or the differences within squares. {@code
     * detailedTiles[n]} counts the tiles that would lose detail if the finest n octaves were dropped.
     */
    private static final class Spectrum {
        final double[] energy = new double[OCTAVES];
        final long[] detailedTiles = new long[OCTAVES];

        void add(double[] tile) {
            double finer = 0;
            for (int octave = 0; octave < OCTAVES; octave++) {
                energy[octave] += tile[octave];
                detailedTiles[octave] += finer > DETAIL_ENERGY && finer > DETAIL_SHARE * tile[octave] ? 1 : 0;
                finer += tile[octave];
            }
        }

        int emptyOctaves(long tiles, double mostDetailed) {
            int empty = 0;
            double finer = 0;
            for (int octave = 0; octave < OCTAVES; octave++) {
                double mean = energy[octave] / tiles;
                if (mean >= LEAST_ENERGY
                        && finer <= EMPTY_SHARE * mean + NOISE_ENERGY
                        && detailedTiles[octave] <= mostDetailed) {
                    empty = octave;
                }
                finer += mean;
            }
            return empty;
        }

        boolean hasTooMuchDetail(double mostDetailed) {
            return Arrays.stream(detailedTiles, 1, OCTAVES).allMatch(count -> count > mostDetailed);
        }
    }

    private final boolean isColor;
    private final long tiles;

    /** The energies by the cosine transform, which reveal scaling with a smooth filter. */
    private final Spectrum smooth = new Spectrum();

    /** The energies by the differences within squares, which reveal scaling that repeated texels. */
    private final Spectrum repeated = new Spectrum();

    private final float[] tile = new float[TILE * TILE];
    private final float[] scratch = new float[TILE * TILE];

    /**
     * Makes a detector for an image. A colour image is judged only by its brightness and its alpha, since block
     * compression garbles hues at fine scales.
     */
    UpscaleDetector(int width, int height, boolean isColor) {
        this.isColor = isColor;
        this.tiles = (long) (width / TILE) * (height / TILE);
    }

    /** Returns how many of the largest mips add nothing: 1 for an image that was doubled, and so on. */
    int emptyMips() {
        double mostDetailed = MOST_DETAILED_TILES * tiles;
        return tiles == 0
                ? 0
                : Math.max(smooth.emptyOctaves(tiles, mostDetailed), repeated.emptyOctaves(tiles, mostDetailed));
    }

    @Override
    public boolean visit(float[] rgba, int width, int rows) {
        for (int left = 0; rows == TILE && left + TILE <= width; left += TILE) {
            double[] smoothTile = new double[OCTAVES];
            double[] repeatedTile = new double[OCTAVES];
            for (int channel = isColor ? 2 : 0; channel < 4; channel++) {
                if (load(rgba, width, left, channel)) {
                    addCosineEnergy(smoothTile);
                    addSquareEnergy(repeatedTile);
                }
            }
            smooth.add(smoothTile);
            repeated.add(repeatedTile);
        }
        double mostDetailed = MOST_DETAILED_TILES * tiles;
        return !smooth.hasTooMuchDetail(mostDetailed) || !repeated.hasTooMuchDetail(mostDetailed);
    }

    /** Copies one channel into the tile, with brightness in place of a colour's blue. Returns whether it varies. */
    private boolean load(float[] rgba, int width, int left, int channel) {
        boolean varies = false;
        for (int i = 0; i < tile.length; i++) {
            int at = 4 * (i / TILE * width + left + i % TILE);
            tile[i] = isColor && channel == 2
                    ? 0.3f * rgba[at] + 0.59f * rgba[at + 1] + 0.11f * rgba[at + 2]
                    : rgba[at + channel];
            varies |= tile[i] != tile[0];
        }
        return varies;
    }

    private void addCosineEnergy(double[] energy) {
        for (int y = 0; y < TILE; y++) {
            for (int u = 0; u < TILE; u++) {
                scratch[u * TILE + y] = dotCosine(tile, y, u);
            }
        }
        for (int u = 0; u < TILE; u++) {
            for (int v = 0; v < TILE; v++) {
                int octave = Integer.numberOfLeadingZeros(Math.max(u, v)) - Integer.numberOfLeadingZeros(TILE - 1);
                if (octave < OCTAVES) {
                    double amplitude = dotCosine(scratch, u, v);
                    energy[octave] += amplitude * amplitude / tile.length;
                }
            }
        }
    }

    private static float dotCosine(float[] values, int row, int frequency) {
        float sum = 0;
        for (int x = 0; x < TILE; x++) {
            sum += values[row * TILE + x] * COSINES[frequency * TILE + x];
        }
        return sum;
    }

    /** Halves the tile in place again and again, and adds the variance that each halving removes. */
    private void addSquareEnergy(double[] energy) {
        for (int octave = 0, side = TILE / 2; octave < OCTAVES; octave++, side /= 2) {
            for (int i = 0; i < side * side; i++) {
                int at = 4 * side * (i / side) + 2 * (i % side);
                double a = tile[at];
                double b = tile[at + 1];
                double c = tile[at + 2 * side];
                double d = tile[at + 2 * side + 1];
                double mean = (a + b + c + d) / 4;
                energy[octave] += ((a * a + b * b + c * c + d * d) / 4 - mean * mean) / (side * side);
                tile[i] = (float) mean;
            }
        }
    }

    /** Returns the orthonormal basis of the discrete cosine transform, with a row for each frequency. */
    private static float[] cosines() {
        float[] basis = new float[TILE * TILE];
        for (int i = 0; i < basis.length; i++) {
            int frequency = i / TILE;
            basis[i] = (float) (Math.sqrt((frequency == 0 ? 1.0 : 2.0) / TILE)
                    * StrictMath.cos(Math.PI * (i % TILE + 0.5) * frequency / TILE));
        }
        return basis;
    }
}
