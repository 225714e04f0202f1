package dev.mipscope.texture.texel;

import java.util.Arrays;
import java.util.List;

/**
 * The layout of one of BC7's eight kinds of block, and its decoding.
 *
 * @param alphaBits the width of an alpha endpoint; 0 in an opaque mode
 * @param pBits how many p-bits, the lowest bits that an endpoint's channels share, a subset has: none, one for both
 *     endpoints, or one for each
 * @param secondIndexBits the width of the second set of indices, in a mode that gives one channel its own
 */
public record Bc7Mode(
        int number,
        int subsetCount,
        int partitionBits,
        int colorBits,
        int alphaBits,
        int pBits,
        int indexBits,
        int secondIndexBits) {
    private static final List<Bc7Mode> ALL = List.of(
            new Bc7Mode(0, 3, 4, 4, 0, 2, 3, 0),
            new Bc7Mode(1, 2, 6, 6, 0, 1, 3, 0),
            new Bc7Mode(2, 3, 6, 5, 0, 0, 2, 0),
            new Bc7Mode(3, 2, 6, 7, 0, 2, 2, 0),
            new Bc7Mode(4, 1, 0, 5, 6, 0, 2, 3),
            new Bc7Mode(5, 1, 0, 7, 8, 0, 2, 2),
            new Bc7Mode(6, 1, 0, 7, 7, 2, 4, 0),
            new Bc7Mode(7, 2, 6, 5, 5, 2, 2, 0));

    public static Bc7Mode of(int number) {
        return ALL.get(number);
    }

    /** Widens an endpoint of 5 to 8 bits to 8, by repeating its highest bits. */
    public static int widen(int value, int bits) {
        return value << (8 - bits) | value >> (2 * bits - 8);
    }

    static void decode(BlockBits bits, long[] texels) {
        for (Bc7Mode mode : ALL) {
            if (bits.read(1) == 1) {
                mode.decodeFields(bits, texels);
                return;
            }
        }
        // The reserved mode is transparent black.
        Arrays.fill(texels, 0);
    }

    private void decodeFields(BlockBits bits, long[] texels) {
        int partition = bits.read(partitionBits);
        int rotation = bits.read(secondIndexBits == 0 ? 0 : 2);
        boolean swapsIndices = bits.read(secondIndexBits == 3 ? 1 : 0) == 1;
        int[] endpoints = readEndpoints(bits);
        int[] first = Bptc.readWeights(bits, subsetCount, partition, indexBits);
        int[] second = secondIndexBits == 0 ? first : Bptc.readWeights(bits, 1, 0, secondIndexBits);
        for (int i = 0; i < 16; i++) {
            int at = 8 * Bptc.subset(subsetCount, partition, i);
            long texel = 0;
            for (int channel = 0; channel < 4; channel++) {
                int weight = (channel == 3) == swapsIndices ? first[i] : second[i];
                long value = Bptc.interpolate(endpoints[at + channel], endpoints[at + 4 + channel], weight);
                // A rotation of 1 to 3 exchanges alpha with red, green or blue.
                int place = channel == 3 ? (rotation + 3) % 4 : channel == rotation - 1 ? 3 : channel;
                texel |= value << (8 * place);
            }
            texels[i] = texel;
        }
    }

    /** Returns the endpoints in order, each as four channels of 8 bits. */
    private int[] readEndpoints(BlockBits bits) {
        int[] endpoints = new int[8 * subsetCount];
        for (int channel = 0; channel < 4; channel++) {
            for (int at = channel; at < endpoints.length; at += 4) {
                endpoints[at] = bits.read(channel == 3 ? alphaBits : colorBits);
            }
        }
        int extraBits = Math.min(1, pBits);
        int pBit = 0;
        for (int endpoint = 0; endpoint < 2 * subsetCount; endpoint++) {
            pBit = endpoint % 2 < pBits ? bits.read(1) : pBit;
            for (int channel = 0; channel < 4; channel++) {
                int width = channel == 3 ? alphaBits : colorBits;
                int at = 4 * endpoint + channel;
                endpoints[at] = width == 0 ? 0xFF : widen(endpoints[at] << extraBits | pBit, width + extraBits);
            }
        }
        return endpoints;
    }
}
