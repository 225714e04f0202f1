package dev.mipscope.app.selftest;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.HexFormat;

/** An encoded block of one colour, with the RGBA that its format's specification says it decodes to. */
record KnownBlock(String hexBytes, double red, double green, double blue, double alpha) {
    /** This allows for the ways in which drivers widen 5 bits, or decode sRGB. */
    private static final double TOLERANCE = 0.01;

    static KnownBlock of(TextureFormat format) {
        // The colour 0xFC00 in 5:6:5, as the first end point of a block whose indices are all 0.
        String orange = "00fc000000000000";
        double half = 32 / 63.0;
        return switch (format) {
            case BC1 -> new KnownBlock(orange, 1, half, 0, 1);
            // Three-colour mode, with every texel on the index that plain BC1 makes transparent.
            case BC1_RGB -> new KnownBlock("000000fcffffffff", 0, 0, 0, 1);
            case BC2 -> new KnownBlock("3333333333333333" + orange, 1, half, 0, 0.2);
            case BC3 -> new KnownBlock("6600000000000000" + orange, 1, half, 0, 0.4);
            case BC4 -> new KnownBlock("9900000000000000", 0.6, 0.6, 0.6, 1);
            case BC4_SIGNED -> new KnownBlock("c081000000000000", -64 / 127.0, -64 / 127.0, -64 / 127.0, 1);
            case BC5 -> new KnownBlock("3300000000000000cc00000000000000", 0.2, 0.8, 0, 1);
            case BC5_SIGNED -> new KnownBlock("c0810000000000007f00000000000000", -64 / 127.0, 1, 0, 1);
            // Mode 11 with a red of 495 in 10 bits: (495 * 64 + 32) * 31 / 64 is 0x3C00, the half float 1.
            case BC6H -> new KnownBlock("e33d0000000000000000000000000000", 1, 0, 0, 1);
            // Mode 11 with a red of -231: (231 * 64 + 32) * 31 / 32 is 0x3811, the half float 0.508.
            case BC6H_SIGNED -> new KnownBlock("23630000000000000000000000000000", -0.508, 0, 0, 1);
            // Mode 6, whose first end point has 7 bits each of 127, 64, 0 and 51, and a low bit of 0.
            case BC7 -> new KnownBlock("c03f0008000066000000000000000000", 254 / 255.0, 128 / 255.0, 0, 0.4);
            case RGBA8 -> new KnownBlock("ff800066", 1, 128 / 255.0, 0, 0.4);
            case RGBA16F -> new KnownBlock("0040003800bc0034", 2, 0.5, -1, 0.25);
        };
    }

    /** Returns a packed chain in which every block is this one. */
    byte[] fill(MipChain chain) {
        byte[] block = HexFormat.of().parseHex(hexBytes);
        byte[] bytes = new byte[(int) chain.sizeBytes()];
        for (int at = 0; at < bytes.length; at += block.length) {
            System.arraycopy(block, 0, bytes, at, block.length);
        }
        return bytes;
    }

    /**
     * Whether all the given RGBA texels have this colour. With {@code srgb}, the sampler should have made it linear.
     */
    boolean shows(float[] texels, boolean srgb) {
        double[] stored = {red, green, blue, alpha};
        for (int i = 0; i < texels.length; i++) {
            double expected = srgb && i % 4 < 3 ? Scalars.srgbToLinear(stored[i % 4]) : stored[i % 4];
            // The comparison is negated so that NaN fails.
            if (!(Math.abs(texels[i] - expected) <= TOLERANCE)) {
                return false;
            }
        }
        return true;
    }
}
