package dev.mipscope.texture.encode;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.Bc7Mode;
import dev.mipscope.texture.texel.BcEncoding;
import dev.mipscope.texture.texel.BlockBits;
import dev.mipscope.texture.texel.Bptc;

/**
 * Compresses blocks to BC7. It tries one line with fine steps (mode 6), alpha apart from colour (mode 5), and the most
 * promising partition into two lines (modes 1, 3 and 7), and keeps the best. An opaque block stays exactly opaque, and no
 * texel crosses the alpha test's cutoff. Used by one thread.
 */
final class Bc7Encoder {
    /** No more modes are tried below this squared error, which is 52 dB for a block. */
    private static final float ACCEPTABLE_ERROR = 20;

    private static final BcEncoding DECODER = new BcEncoding(TextureFormat.BC7);

    private final int cutoff;
    private final EndpointFit fit = new EndpointFit();
    private final float[] line = new float[8];

    /** One subset's two endpoints as they were last rounded, at the mode's precision. */
    private final int[] trial = new int[8];

    /** The endpoints of {@link #trial}, widened to 8 bits as a decoder would. */
    private final int[] widened = new int[8];

    private final long[] decoded = new long[16];

    /**
     * Up to four RGBA endpoints of the mode being tried. If the mode has p-bits, each value's lowest bit is its p-bit.
     */
    private final int[] endpoints = new int[16];

    private final int[] indices = new int[16];
    private final int[] alphaIndices = new int[16];

    private boolean isOpaque;
    private float leastError;
    private BlockBits best = new BlockBits();

    Bc7Encoder(int cutoff) {
        this.cutoff = cutoff;
    }

    BlockBits encode(long[] texels) {
        isOpaque = true;
        for (int at = 0; at < 64; at++) {
            fit.texels[at] = (float) (texels[at / 4] >> (8 * (at % 4)) & 0xFF);
            isOpaque &= at % 4 < 3 || fit.texels[at] == 255;
        }
        leastError = Float.MAX_VALUE;
        tryMode(Bc7Mode.of(6), 0);
        // Mode 6 can only be opaque with odd endpoints, so it misses a flat black or a pure red by one. Mode 5 is
        // therefore also tried on an opaque block that may be flat.
        if (!isOpaque || (leastError > 0 && texels[0] == texels[15])) {
            tryMode(Bc7Mode.of(5), 0);
        }
        if (leastError > ACCEPTABLE_ERROR) {
            int partition = fit.bestPartition(64);
            tryMode(Bc7Mode.of(isOpaque ? 1 : 7), partition);
            if (isOpaque) {
                tryMode(Bc7Mode.of(3), partition);
            }
        }
        return best;
    }

    private void tryMode(Bc7Mode mode, int partition) {
        float error = 0;
        for (int subset = 0; subset < mode.subsetCount() && error < leastError; subset++) {
            error += fitSubset(mode, partition, subset);
        }
        if (mode.secondIndexBits() > 0) {
            error += fitAlpha();
        }
        if (error < leastError) {
            BlockBits block = pack(mode, partition);
            if (isOpaque || cutoff == 0 || keepsAlphaTest(block)) {
                leastError = error;
                best = block;
            }
        }
    }

    private float fitSubset(Bc7Mode mode, int partition, int subset) {
        int mask = EndpointFit.subsetOf(mode.subsetCount(), partition, subset);
        int anchor = Bptc.anchor(mode.subsetCount(), partition, subset);
        int channels = isOpaque || mode.secondIndexBits() > 0 ? 3 : 4;
        fit.span(mask, channels, anchor, line);
        float least = Float.MAX_VALUE;
        for (int round = 0; round < 2 && least > 0; round++) {
            if (round > 0) {
                fit.refine(mask, channels, mode.indexBits(), line);
            }
            quantize(mode, channels);
            float error = fit.assign(mask, channels, anchor, widened, mode.indexBits());
            if (error < least) {
                least = error;
                System.arraycopy(trial, 0, endpoints, 8 * subset, 8);
                for (int rest = mask; rest != 0; rest &= rest - 1) {
                    int i = Integer.numberOfTrailingZeros(rest);
                    indices[i] = fit.indices[i];
                }
            }
        }
        return least;
    }

    /** Rounds the line to the mode's precision, with the p-bits that bring it nearest. */
    private void quantize(Bc7Mode mode, int channels) {
        int first = 1;
        int second = 1;
        if (mode.pBits() > 0 && !(isOpaque && mode.alphaBits() > 0)) {
            float firstGain = round(mode, channels, 0, 0) - round(mode, channels, 0, 1);
            float secondGain = round(mode, channels, 4, 0) - round(mode, channels, 4, 1);
            first = (mode.pBits() == 1 ? firstGain + secondGain : firstGain) > 0 ? 1 : 0;
            second = mode.pBits() == 1 ? first : secondGain > 0 ? 1 : 0;
        }
        trial[3] = 0xFF;
        trial[7] = 0xFF;
        round(mode, channels, 0, first);
        round(mode, channels, 4, second);
    }

    /** Rounds the endpoint at an offset in the line, and returns its squared error. */
    private float round(Bc7Mode mode, int channels, int offset, int pBit) {
        int extraBits = Math.min(1, mode.pBits());
        int bits = mode.colorBits() + extraBits;
        float scale = ((1 << bits) - 1) / 255f;
        float error = 0;
        for (int at = offset; at < offset + channels; at++) {
            float exact = extraBits == 0 ? line[at] * scale : (line[at] * scale - pBit) / 2;
            int value = Scalars.clamp((int) (exact + 0.5f), 0, (1 << mode.colorBits()) - 1);
            trial[at] = value << extraBits | (pBit & extraBits);
            widened[at] = Bc7Mode.widen(trial[at], bits);
            error += (widened[at] - line[at]) * (widened[at] - line[at]);
        }
        return error;
    }

    /** Spans mode 5's alpha from least to greatest, so that a step on each texel's side of the cutoff always exists. */
    private float fitAlpha() {
        int least = 0xFF;
        int greatest = 0;
        for (int i = 0; i < 16; i++) {
            least = Math.min(least, alpha(i));
            greatest = Math.max(greatest, alpha(i));
        }
        float error = 0;
        for (int i = 0; i < 16; i++) {
            int leastMiss = Integer.MAX_VALUE;
            for (int index = 0; index < 4; index++) {
                int value = Bptc.interpolate(least, greatest, Bptc.weight(index, 2));
                if ((value >= cutoff) == (alpha(i) >= cutoff) && Math.abs(value - alpha(i)) < leastMiss) {
                    leastMiss = Math.abs(value - alpha(i));
                    alphaIndices[i] = index;
                }
            }
            error += (float) leastMiss * leastMiss;
        }
        boolean reverses = alphaIndices[0] >= 2;
        for (int i = 0; i < 16 && reverses; i++) {
            alphaIndices[i] = 3 - alphaIndices[i];
        }
        endpoints[3] = reverses ? greatest : least;
        endpoints[7] = reverses ? least : greatest;
        return error;
    }

    private BlockBits pack(Bc7Mode mode, int partition) {
        BlockBits bits = new BlockBits();
        bits.write(1 << mode.number(), mode.number() + 1);
        bits.write(partition, mode.partitionBits());
        // Mode 5 is never rotated.
        bits.write(0, mode.secondIndexBits());
        for (int channel = 0; channel < 4; channel++) {
            for (int at = channel; at < 8 * mode.subsetCount(); at += 4) {
                bits.write(
                        endpoints[at] >> Math.min(1, mode.pBits()), channel == 3 ? mode.alphaBits() : mode.colorBits());
            }
        }
        for (int endpoint = 0; endpoint < 2 * mode.subsetCount(); endpoint++) {
            bits.write(endpoints[4 * endpoint], endpoint % 2 < mode.pBits() ? 1 : 0);
        }
        EndpointFit.writeIndices(bits, indices, mode.subsetCount(), partition, mode.indexBits());
        if (mode.secondIndexBits() > 0) {
            EndpointFit.writeIndices(bits, alphaIndices, 1, 0, mode.secondIndexBits());
        }
        return bits;
    }

    private boolean keepsAlphaTest(BlockBits block) {
        DECODER.decodeBlock(block.low(), block.high(), decoded);
        for (int i = 0; i < 16; i++) {
            if ((decoded[i] >> 24 >= cutoff) != (alpha(i) >= cutoff)) {
                return false;
            }
        }
        return true;
    }

    private int alpha(int texel) {
        return (int) fit.texels[4 * texel + 3];
    }
}
