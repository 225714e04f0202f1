package dev.mipscope.bench.scale;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A square figure in two colours, as the texel codes of BC1 blocks at each size from its own down to one block. */
final class Bc1Pattern {
    /** Says where the ink is, for x and y from -1 to 1 with y downwards. */
    private interface Figure {
        boolean isInked(double x, double y);
    }

    /** BC1's codes for no ink, a third, two thirds and all of it, when the paper is the block's first colour. */
    private static final int[] CODES = {0, 2, 3, 1};

    /** The lit segments of each digit: top, upper right, lower right, bottom, lower left, upper left and middle. */
    private static final int[] SEGMENTS = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};

    /** Each has lines of several widths, so that every lost mip shows. */
    private static final List<Figure> MOTIFS = List.of(
            (x, y) -> chirp(Math.hypot(x, y)),
            (x, y) -> chirp(Math.abs(x) + Math.abs(y)),
            (x, y) -> chirp(Math.max(Math.abs(x), Math.abs(y))),
            (x, y) -> chirp(Math.hypot(x + 1, y + 1) / 2),
            (x, y) -> chirp(Math.abs(x)) != (y > 0),
            (x, y) -> Math.hypot(x, y) < 0.9 && Math.sin(24 * Math.atan2(y, x)) > 0);

    private final List<int[]> levels = new ArrayList<>();
    private final float[] coarsest;

    private Bc1Pattern(Figure figure, int sideTexels) {
        int side = 2 * sideTexels;
        float[] ink = new float[side * side];
        for (int i = 0; i < ink.length; i++) {
            ink[i] = figure.isInked((2 * (i % side) + 1.0) / side - 1, (2 * (i / side) + 1.0) / side - 1) ? 1 : 0;
        }
        while (side > 4) {
            ink = halved(ink, side);
            side /= 2;
            levels.add(blocks(ink, side));
        }
        coarsest = halved(ink, side);
    }

    static List<Bc1Pattern> motifs(int sideTexels) {
        return MOTIFS.stream().map(figure -> new Bc1Pattern(figure, sideTexels)).toList();
    }

    static List<Bc1Pattern> digits(int sideTexels) {
        return IntStream.of(SEGMENTS)
                .mapToObj(lit -> new Bc1Pattern((x, y) -> (segmentsAt(x, y) & lit) != 0, sideTexels))
                .toList();
    }

    /** Returns the codes of each block of a level, row by row. */
    int[] codes(int level) {
        return levels.get(level);
    }

    /** Returns the share of ink in a quarter of the figure, for the levels in which a block is larger than it. */
    float ink(int column, int row) {
        return coarsest[2 * row + column];
    }

    private static boolean chirp(double distance) {
        return Math.sin(8 * distance + 40 * Math.pow(distance, 4)) > 0;
    }

    private static int segmentsAt(double x, double y) {
        if (Math.abs(x) > 0.55 || Math.abs(y) > 0.85) {
            return 0;
        }
        int bars = (y < -0.6 ? 0x01 : 0) | (y > 0.6 ? 0x08 : 0) | (Math.abs(y) < 0.125 ? 0x40 : 0);
        int right = (y < 0.125 ? 0x02 : 0) | (y > -0.125 ? 0x04 : 0);
        int left = (y < 0.125 ? 0x20 : 0) | (y > -0.125 ? 0x10 : 0);
        return bars | (x > 0.3 ? right : 0) | (x < -0.3 ? left : 0);
    }

    private static float[] halved(float[] ink, int side) {
        float[] half = new float[ink.length / 4];
        for (int i = 0; i < ink.length; i++) {
            half[i / side / 2 * (side / 2) + i % side / 2] += ink[i] / 4;
        }
        return half;
    }

    private static int[] blocks(float[] ink, int side) {
        int[] codes = new int[ink.length / 16];
        for (int i = 0; i < ink.length; i++) {
            int x = i % side;
            int y = i / side;
            codes[y / 4 * (side / 4) + x / 4] |= CODES[Math.round(3 * ink[i])] << (2 * (y % 4 * 4 + x % 4));
        }
        return codes;
    }
}
