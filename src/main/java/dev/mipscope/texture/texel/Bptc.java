package dev.mipscope.texture.texel;

/**
 * The tables that BC6H and BC7 share, as OpenGL's BPTC specification defines them. A partition splits a block's texels
 * into two or three subsets, each with its own endpoints. The index of a subset's anchor texel is one bit shorter.
 */
public final class Bptc {
    /** For each partition into two subsets, the subset of each texel: one bit a texel, from the lowest up. */
    private static final int[] TWO_SUBSETS = {
        0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8, 0xFF00,
                0xFFF0, 0xF000,
        0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0,
                0x718E, 0x399C,
        0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C,
                0x9966, 0x0660,
        0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC,
                0x7744, 0xEE22
    };

    /** For each partition into three subsets, the subset of each texel: two bits a texel, from the lowest up. */
    private static final int[] THREE_SUBSETS = {
        0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
        0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
        0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
        0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
        0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
        0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
        0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
        0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254
    };

    // Anchor texels, as one hexadecimal digit for each partition. The first subset's anchor is always texel 0.
    private static final String SECOND_OF_TWO = "FFFFFFFFFFFFFFFFF282288F28228822FF6828FF28222FF66268FF22FFFFF22F";
    private static final String SECOND_OF_THREE = "33FF83FF88666533338F336A588685FF8F356A8FF3F5FFFF3F55585A5A8DFC33";
    private static final String THIRD_OF_THREE = "F883FF38FFFFFFF8F8F3F8F83F6AFFA8F3FAA89A6F8F3668F3FFFFFFFFFF3FF8";

    private Bptc() {}

    public static int subset(int subsetCount, int partition, int texel) {
        return switch (subsetCount) {
            case 1 -> 0;
            case 2 -> TWO_SUBSETS[partition] >> texel & 1;
            default -> THREE_SUBSETS[partition] >> (2 * texel) & 3;
        };
    }

    /** Returns a bit for each texel in the second of two subsets. */
    public static int secondSubset(int partition) {
        return TWO_SUBSETS[partition];
    }

    public static int anchor(int subsetCount, int partition, int subset) {
        String anchors = subsetCount == 2 ? SECOND_OF_TWO : subset == 1 ? SECOND_OF_THREE : THIRD_OF_THREE;
        return subset == 0 ? 0 : Character.digit(anchors.charAt(partition), 16);
    }

    /** Returns the second endpoint's share, out of 64, at an index of two to four bits. */
    public static int weight(int index, int indexBits) {
        int last = (1 << indexBits) - 1;
        return (64 * index + last / 2) / last;
    }

    public static int interpolate(int first, int second, int weight) {
        return (first * (64 - weight) + second * weight + 32) >> 6;
    }

    /** Reads the 16 indices of a block, and returns their weights. */
    static int[] readWeights(BlockBits bits, int subsetCount, int partition, int indexBits) {
        int[] weights = new int[16];
        for (int i = 0; i < 16; i++) {
            boolean isAnchor = i == anchor(subsetCount, partition, subset(subsetCount, partition, i));
            weights[i] = weight(bits.read(isAnchor ? indexBits - 1 : indexBits), indexBits);
        }
        return weights;
    }
}
