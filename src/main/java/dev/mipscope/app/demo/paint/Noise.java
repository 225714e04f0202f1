package dev.mipscope.app.demo.paint;

import dev.mipscope.base.Scalars;
import java.util.Random;

/**
 * Precomputed noise with values from 0 to 1 and a period of 1. Table lookups cost far less than evaluating noise, which
 * makes large textures quick to paint. Immutable.
 */
public final class Noise {
    private static final int SIDE = 512;
    private static final int CELLS = 12;

    private final float[] clouds;
    private final float[] swells;
    private final float[] cracks = new float[SIDE * SIDE];
    private final float[] facets = new float[SIDE * SIDE];

    public Noise(long seed) {
        Random random = new Random(seed);
        clouds = octaves(random, 128);
        swells = octaves(random, 8);
        double[] cells = random.doubles(3 * CELLS * CELLS).toArray();
        for (int i = 0; i < cracks.length; i++) {
            fillCell(i, cells);
        }
    }

    /** Returns fractal noise, with detail at every scale. */
    public float cloud(double u, double v) {
        return sample(clouds, u, v);
    }

    /** Returns smooth noise, with about four bumps per period. */
    public float swell(double u, double v) {
        return sample(swells, u, v);
    }

    /** Returns Voronoi noise that is 0 on the borders of cells and rises towards their centres. */
    public float crack(double u, double v) {
        return sample(cracks, u, v);
    }

    /** Returns a random value that is constant within each cell of {@link #crack}. */
    public float facet(double u, double v) {
        return sample(facets, u, v);
    }

    /**
     * Returns 0 at {@code from} and 1 at {@code to}, as GLSL's smoothstep does, except that either may be the larger.
     */
    public static double smoothstep(double from, double to, double value) {
        double t = (value - from) / (to - from);
        return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
    }

    public static double lerp(double from, double to, double t) {
        return from + (to - from) * t;
    }

    private static float sample(float[] table, double u, double v) {
        // The offset makes a cast round down for negative coordinates too.
        double x = (u + 1024) * SIDE;
        double y = (v + 1024) * SIDE;
        int left = (int) x;
        int top = (int) y;
        float across = (float) (x - left);
        int right = (left + 1) & (SIDE - 1);
        int upperRow = (top & (SIDE - 1)) * SIDE;
        int lowerRow = ((top + 1) & (SIDE - 1)) * SIDE;
        left &= SIDE - 1;
        float upper = table[upperRow + left] + (table[upperRow + right] - table[upperRow + left]) * across;
        float lower = table[lowerRow + left] + (table[lowerRow + right] - table[lowerRow + left]) * across;
        return upper + (lower - upper) * (float) (y - top);
    }

    /** Sums gradient noise, whose lattice shows less than that of value noise. */
    private static float[] octaves(Random random, int finestCells) {
        float[] table = new float[SIDE * SIDE];
        double amplitude = 0.62;
        for (int cells = 4; cells <= finestCells; cells *= 2) {
            double[] slopes = random.doubles(2L * cells * cells, -1, 1).toArray();
            int span = SIDE / cells;
            for (int i = 0; i < table.length; i++) {
                int column = i % SIDE / span;
                int row = i / SIDE / span;
                double x = (double) (i % span) / span;
                double y = (double) (i / SIDE % span) / span;
                double sum = 0;
                for (int corner = 0; corner < 4; corner++) {
                    int dx = corner & 1;
                    int dy = corner >> 1;
                    int at = 2 * ((row + dy) % cells * cells + (column + dx) % cells);
                    sum += (slopes[at] * (x - dx) + slopes[at + 1] * (y - dy))
                            * smoothstep(1 - dx, dx, x)
                            * smoothstep(1 - dy, dy, y);
                }
                table[i] += (float) (amplitude * sum);
            }
            amplitude *= 0.56;
        }
        for (int i = 0; i < table.length; i++) {
            table[i] = Scalars.saturate(table[i] + 0.5f);
        }
        return table;
    }

    private void fillCell(int index, double[] cells) {
        int row = index / SIDE;
        double x = (double) (index % SIDE) * CELLS / SIDE;
        double y = (double) row * CELLS / SIDE;
        double nearest = Double.MAX_VALUE;
        double second = Double.MAX_VALUE;
        for (int cellY = (int) y - 1; cellY <= (int) y + 1; cellY++) {
            for (int cellX = (int) x - 1; cellX <= (int) x + 1; cellX++) {
                int at = 3 * (Math.floorMod(cellY, CELLS) * CELLS + Math.floorMod(cellX, CELLS));
                double dx = cellX + cells[at] - x;
                double dy = cellY + cells[at + 1] - y;
                double distance = Math.sqrt(dx * dx + dy * dy);
                second = Math.min(second, Math.max(nearest, distance));
                if (distance < nearest) {
                    nearest = distance;
                    facets[index] = (float) cells[at + 2];
                }
            }
        }
        cracks[index] = (float) Math.min(1, second - nearest);
    }
}
