package dev.mipscope.texture.encode;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.texel.Bc6hMode;
import dev.mipscope.texture.texel.BlockBits;
import dev.mipscope.texture.texel.Bptc;
import java.util.Comparator;
import java.util.List;

/**
 * Compresses blocks to BC6H. It fits one line through the block's colours and, if the error is large, one for each
 * subset of the most promising partition. Each fit uses the most precise mode that can hold it. It fits the bits of the
 * half floats, as the format interpolates those, which weighs errors relative to brightness. Used by one thread.
 */
final class Bc6hEncoder {
    private static final int LARGEST_HALF = 0x7BFF;

    /** Two subsets are not tried below this squared error, at which each channel of a block is off by about 0.3%. */
    private static final float ACCEPTABLE_ERROR = 48 * 9 * 9;

    private static final List<Bc6hMode> MOST_PRECISE_FIRST = Bc6hMode.all().stream()
            .sorted(Comparator.comparingInt(Bc6hMode::endpointBits).reversed())
            .toList();

    private final boolean isSigned;
    private final EndpointFit fit = new EndpointFit();
    private final float[][] lines = new float[2][8];
    private final int[] endpoints = new int[12];
    private final int[] unquantized = new int[8];

    private float leastError;
    private BlockBits best = new BlockBits();

    Bc6hEncoder(boolean isSigned) {
        this.isSigned = isSigned;
    }

    BlockBits encode(long[] texels) {
        for (int at = 0; at < 64; at++) {
            int half = (short) (texels[at / 4] >> (16 * (at % 4)));
            // The decoder scales by 31/64, or by 31/32 if signed, and rounds down.
            float size = (Math.min(LARGEST_HALF, half & 0x7FFF) + 0.5f) * (isSigned ? 32 : 64) / 31;
            fit.texels[at] = half >= 0 ? size : isSigned ? -size : 0;
        }
        leastError = Float.MAX_VALUE;
        tryLines(/* subsetCount= */ 1, /* partition= */ 0);
        if (leastError > ACCEPTABLE_ERROR) {
            tryLines(/* subsetCount= */ 2, fit.bestPartition(/* partitionCount= */ 32));
        }
        return best;
    }

    private void tryLines(int subsetCount, int partition) {
        for (int round = 0; round < 2; round++) {
            for (int subset = 0; subset < subsetCount; subset++) {
                int mask = EndpointFit.subsetOf(subsetCount, partition, subset);
                if (round == 0) {
                    fit.span(mask, 3, Bptc.anchor(subsetCount, partition, subset), lines[subset]);
                } else {
                    fit.refine(mask, 3, subsetCount == 1 ? 4 : 3, lines[subset]);
                }
            }
            // For each subset count, the least precise mode stores whole endpoints and not differences, so it holds any
            // line.
            for (Bc6hMode mode : MOST_PRECISE_FIRST) {
                if (mode.subsetCount() == subsetCount && quantize(mode)) {
                    keepIfBest(mode, partition);
                    break;
                }
            }
        }
    }

    /** Rounds the lines to a mode's precision, and returns whether its fields can hold their differences. */
    private boolean quantize(Bc6hMode mode) {
        int largest = (1 << (mode.endpointBits() - (isSigned ? 1 : 0))) - 1;
        for (int field = 0; field < 6 * mode.subsetCount(); field++) {
            int channel = field % 3;
            int value = (int) (lines[field / 6][4 * (field / 3 % 2) + channel] / (1 << (16 - mode.endpointBits())));
            endpoints[field] = Scalars.clamp(value, isSigned ? -largest : 0, largest);
            if (mode.storesDeltas()
                    && Math.abs(endpoints[field] - endpoints[channel]) >= 1 << (mode.deltaBits(channel) - 1)) {
                return false;
            }
        }
        return true;
    }

    private void keepIfBest(Bc6hMode mode, int partition) {
        int subsetCount = mode.subsetCount();
        float error = 0;
        for (int subset = 0; subset < subsetCount; subset++) {
            for (int field = 0; field < 6; field++) {
                unquantized[field + field / 3] = mode.unquantize(endpoints[6 * subset + field], isSigned);
            }
            int mask = EndpointFit.subsetOf(subsetCount, partition, subset);
            error += fit.assign(mask, 3, Bptc.anchor(subsetCount, partition, subset), unquantized, mode.indexBits());
        }
        if (error < leastError) {
            leastError = error;
            best = new BlockBits();
            mode.write(best, endpoints, partition);
            EndpointFit.writeIndices(best, fit.indices, subsetCount, partition, mode.indexBits());
        }
    }
}
