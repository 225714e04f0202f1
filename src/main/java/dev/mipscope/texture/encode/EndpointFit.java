package dev.mipscope.texture.encode;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.texel.BlockBits;
import dev.mipscope.texture.texel.Bptc;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Fits a line in colour space to some of a block's texels, as every BC encoder must. A subset is a mask with a bit for
 * each texel, and a line is two endpoints of four channels. Used by one thread, for one block after another.
 */
final class EndpointFit {
    static final int ALL_TEXELS = 0xFFFF;

    /** A subset has this many moments: its count, the sums of r, g and b, and the sums of their six products. */
    private static final int MOMENTS = 10;

    /** BPTC's weights, by the width of an index and then by the index. */
    private static final int[][] WEIGHTS = IntStream.rangeClosed(0, 4)
            .mapToObj(bits -> IntStream.range(0, bits == 0 ? 0 : 1 << bits)
                    .map(index -> Bptc.weight(index, bits))
                    .toArray())
            .toArray(int[][]::new);

    /** The block: four channels for each of its 16 texels. */
    final float[] texels = new float[64];

    /** The index of each texel on its subset's line, as {@link #assign} last chose it. */
    final int[] indices = new int[16];

    private final float[] mean = new float[4];
    private final float[] covariance = new float[16];
    private final float[] axis = new float[4];
    private final float[] product = new float[4];
    private final float[] rowMoments = new float[4 * 16 * MOMENTS];
    private final float[] inside = new float[MOMENTS];
    private final float[] outside = new float[MOMENTS];

    /**
     * Sets {@code line} to the extent of a subset along its principal axis. The first endpoint is at the end nearer the
     * anchor texel, whose index is stored without its highest bit and so must be in the lower half.
     */
    void span(int subset, int channels, int anchor, float[] line) {
        findAxis(subset, channels);
        float least = 0;
        float most = 0;
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            float along = along(Integer.numberOfTrailingZeros(rest), channels);
            least = along < least ? along : least;
            most = along > most ? along : most;
        }
        boolean reverses = along(anchor, channels) > (least + most) / 2;
        for (int c = 0; c < channels; c++) {
            line[c] = mean[c] + axis[c] * (reverses ? most : least);
            line[4 + c] = mean[c] + axis[c] * (reverses ? least : most);
        }
    }

    /** Gives each texel its nearest index, within the first half for the anchor, and returns the squared error. */
    float assign(int subset, int channels, int anchor, int[] line, int indexBits) {
        int[] weights = WEIGHTS[indexBits];
        int last = weights.length - 1;
        float squaredLength = 0;
        for (int c = 0; c < channels; c++) {
            axis[c] = line[4 + c] - line[c];
            squaredLength += axis[c] * axis[c];
        }
        float scale = squaredLength == 0 ? 0 : last / squaredLength;
        float error = 0;
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int i = Integer.numberOfTrailingZeros(rest);
            float along = 0;
            for (int c = 0; c < channels; c++) {
                along += (texels[4 * i + c] - line[c]) * axis[c];
            }
            int index = Scalars.clamp((int) (along * scale + 0.5f), 0, i == anchor ? last / 2 : last);
            indices[i] = index;
            for (int c = 0; c < channels; c++) {
                float miss = texels[4 * i + c] - Bptc.interpolate(line[c], line[4 + c], weights[index]);
                error += miss * miss;
            }
        }
        return error;
    }

    /** Moves the endpoints to where they best suit the present indices, by least squares. */
    void refine(int subset, int channels, int indexBits, float[] line) {
        float firstSquares = 0;
        float crossed = 0;
        float secondSquares = 0;
        Arrays.fill(mean, 0);
        Arrays.fill(product, 0);
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int i = Integer.numberOfTrailingZeros(rest);
            float second = WEIGHTS[indexBits][indices[i]] / 64f;
            float first = 1 - second;
            firstSquares += first * first;
            crossed += first * second;
            secondSquares += second * second;
            for (int c = 0; c < channels; c++) {
                mean[c] += first * texels[4 * i + c];
                product[c] += second * texels[4 * i + c];
            }
        }
        // The determinant is 0 when all texels have one index.
        float determinant = firstSquares * secondSquares - crossed * crossed;
        for (int c = 0; c < channels && determinant > 1e-3f; c++) {
            line[c] = (secondSquares * mean[c] - crossed * product[c]) / determinant;
            line[4 + c] = (firstSquares * product[c] - crossed * mean[c]) / determinant;
        }
    }

    /** Returns the two-subset partition, among the first {@code partitionCount}, whose colours best fit two lines. */
    int bestPartition(int partitionCount) {
        sumRows();
        int best = 0;
        float leastError = Float.MAX_VALUE;
        for (int partition = 0; partition < partitionCount; partition++) {
            sumMoments(Bptc.secondSubset(partition), inside);
            sumMoments(~Bptc.secondSubset(partition), outside);
            float error = residual(inside) + residual(outside);
            if (error < leastError) {
                leastError = error;
                best = partition;
            }
        }
        return best;
    }

    /** Tabulates the moments of all 16 choices of texels in each row, so that any subset's are a sum of four. */
    private void sumRows() {
        for (int row = 0; row < 4; row++) {
            for (int choice = 1; choice < 16; choice++) {
                int texel = 4 * (4 * row + Integer.numberOfTrailingZeros(choice));
                // Differences from the first texel keep the squares within a float's precision.
                float r = texels[texel] - texels[0];
                float g = texels[texel + 1] - texels[1];
                float b = texels[texel + 2] - texels[2];
                int to = (16 * row + choice) * MOMENTS;
                int from = (16 * row + (choice & (choice - 1))) * MOMENTS;
                rowMoments[to] = rowMoments[from] + 1;
                rowMoments[to + 1] = rowMoments[from + 1] + r;
                rowMoments[to + 2] = rowMoments[from + 2] + g;
                rowMoments[to + 3] = rowMoments[from + 3] + b;
                rowMoments[to + 4] = rowMoments[from + 4] + r * r;
                rowMoments[to + 5] = rowMoments[from + 5] + g * g;
                rowMoments[to + 6] = rowMoments[from + 6] + b * b;
                rowMoments[to + 7] = rowMoments[from + 7] + r * g;
                rowMoments[to + 8] = rowMoments[from + 8] + r * b;
                rowMoments[to + 9] = rowMoments[from + 9] + g * b;
            }
        }
    }

    private void sumMoments(int subset, float[] sums) {
        int first = (subset & 15) * MOMENTS;
        int second = (16 + (subset >> 4 & 15)) * MOMENTS;
        int third = (32 + (subset >> 8 & 15)) * MOMENTS;
        int fourth = (48 + (subset >> 12 & 15)) * MOMENTS;
        for (int m = 0; m < MOMENTS; m++) {
            sums[m] = rowMoments[first + m] + rowMoments[second + m] + rowMoments[third + m] + rowMoments[fourth + m];
        }
    }

    /** Estimates a subset's error: its variance off the best line, and a share of the rest for the steps along it. */
    private static float residual(float[] sums) {
        float share = 1 / sums[0];
        float rr = sums[4] - sums[1] * sums[1] * share;
        float gg = sums[5] - sums[2] * sums[2] * share;
        float bb = sums[6] - sums[3] * sums[3] * share;
        float rg = sums[7] - sums[1] * sums[2] * share;
        float rb = sums[8] - sums[1] * sums[3] * share;
        float gb = sums[9] - sums[2] * sums[3] * share;
        float trace = rr + gg + bb;
        // The sum of the principal minors is about the largest eigenvalue times the two small ones.
        float minors = rr * gg - rg * rg + rr * bb - rb * rb + gg * bb - gb * gb;
        return trace <= 0 ? 0 : minors / trace + trace / 64;
    }

    private void findAxis(int subset, int channels) {
        Arrays.fill(mean, 0);
        Arrays.fill(covariance, 0);
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int at = 4 * Integer.numberOfTrailingZeros(rest);
            for (int c = 0; c < 4; c++) {
                mean[c] += texels[at + c];
            }
        }
        for (int c = 0; c < 4; c++) {
            mean[c] /= Integer.bitCount(subset);
        }
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int at = 4 * Integer.numberOfTrailingZeros(rest);
            for (int c = 0; c < channels; c++) {
                float offset = texels[at + c] - mean[c];
                for (int d = 0; d < 4; d++) {
                    covariance[4 * c + d] += offset * (texels[at + d] - mean[d]);
                }
            }
        }
        int widest = 0;
        for (int c = 1; c < channels; c++) {
            widest = covariance[5 * c] > covariance[5 * widest] ? c : widest;
        }
        // Power iteration, from the channel that varies most.
        Arrays.fill(axis, 0);
        axis[widest] = 1;
        for (int step = 0; step < 3; step++) {
            double squaredLength = 0;
            for (int c = 0; c < channels; c++) {
                product[c] = 0;
                for (int d = 0; d < channels; d++) {
                    product[c] += covariance[4 * c + d] * axis[d];
                }
                squaredLength += (double) product[c] * product[c];
            }
            float scale = squaredLength == 0 ? 0 : (float) (1 / Math.sqrt(squaredLength));
            for (int c = 0; c < channels; c++) {
                axis[c] = product[c] * scale;
            }
        }
    }

    private float along(int texel, int channels) {
        float along = 0;
        for (int c = 0; c < channels; c++) {
            along += (texels[4 * texel + c] - mean[c]) * axis[c];
        }
        return along;
    }

    /** Returns the mask of the texels in one subset of a partition into one or two subsets. */
    static int subsetOf(int subsetCount, int partition, int subset) {
        return subsetCount == 1 ? ALL_TEXELS : Bptc.secondSubset(partition) ^ (subset == 0 ? ALL_TEXELS : 0);
    }

    /** Writes a block's 16 indices. An anchor texel's index is written without its highest bit, which is 0. */
    static void writeIndices(BlockBits bits, int[] indices, int subsetCount, int partition, int indexBits) {
        int secondAnchor = Bptc.anchor(subsetCount, partition, subsetCount - 1);
        for (int i = 0; i < 16; i++) {
            bits.write(indices[i], i == 0 || i == secondAnchor ? indexBits - 1 : indexBits);
        }
    }
}
