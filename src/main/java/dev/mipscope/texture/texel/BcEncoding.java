package dev.mipscope.texture.texel;

import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;

/**
 * BC1 to BC7, decoded on the processor as a GPU would sample it. BC6H becomes RGBA16F and the others RGBA8, where BC4
 * fills red, BC5 fills red and green, and a signed value maps -1 to 0 and 1 to 255.
 */
public record BcEncoding(TextureFormat format) implements TexelEncoding {
    private static final long OPAQUE = 0xFF000000L;

    /** Returns the decoder of any format that the GPU samples. An uncompressed format's decoder only copies. */
    public static TexelEncoding of(TextureFormat format) {
        return format.isCompressed() ? new BcEncoding(format) : new AsIs(format);
    }

    @Override
    public BlockShape block() {
        return BlockShape.of(format);
    }

    @Override
    public TextureFormat target() {
        return format.decoded();
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) {
        BlockGrid.decode(
                level,
                format.blockBytes(),
                (at, texels) ->
                        decodeBlock(stored.getLong(at), stored.getLong(at + format.blockBytes() - Long.BYTES), texels));
    }

    /** Decodes one block from its first and last eight bytes, which are the same bytes in BC1 and BC4. */
    public void decodeBlock(long first, long last, long[] texels) {
        switch (format) {
            case BC1, BC1_RGB -> colors(last, /* mayCutOut= */ true, texels);
            case BC2, BC3 -> {
                colors(last, /* mayCutOut= */ false, texels);
                for (int i = 0; i < 16; i++) {
                    long alpha = format == TextureFormat.BC2 ? 17 * (first >> (4 * i) & 0xF) : value(first, i);
                    texels[i] = (texels[i] & ~OPAQUE) | alpha << 24;
                }
            }
            case BC4, BC4_SIGNED, BC5, BC5_SIGNED -> {
                for (int i = 0; i < 16; i++) {
                    texels[i] = OPAQUE | value(first, i) | (format.blockBytes() == 16 ? value(last, i) << 8 : 0);
                }
            }
            case BC6H, BC6H_SIGNED -> Bc6hMode.decode(new BlockBits(first, last), format.isSigned(), texels);
            case BC7 -> Bc7Mode.decode(new BlockBits(first, last), texels);
            case RGBA8, RGBA16F -> throw new IllegalArgumentException("format=" + format);
        }
    }

    /** Decodes a BC1 colour block. {@code mayCutOut} allows its three-colour mode, which BC2 and BC3 lack. */
    private void colors(long block, boolean mayCutOut, long[] texels) {
        int first = (int) block & 0xFFFF;
        int second = (int) block >>> 16;
        boolean cutsOut = mayCutOut && first <= second;
        long[] colors = {
            blend(first, 1, second, 0),
            blend(first, 0, second, 1),
            blend(first, cutsOut ? 1 : 2, second, 1),
            cutsOut ? (format == TextureFormat.BC1 ? 0 : OPAQUE) : blend(first, 1, second, 2)
        };
        for (int i = 0; i < 16; i++) {
            texels[i] = colors[(int) (block >> (32 + 2 * i)) & 3];
        }
    }

    /** Interpolates two RGB565 colours to an opaque RGBA8 colour. */
    private static long blend(int first, int firstParts, int second, int secondParts) {
        long rgba = 0xFF;
        for (int shift = 0; shift < 16; shift += shift == 5 ? 6 : 5) {
            int max = shift == 5 ? 63 : 31;
            int sum = (first >> shift & max) * firstParts + (second >> shift & max) * secondParts;
            rgba = rgba << 8 | (int) (255f * sum / (max * (firstParts + secondParts)) + 0.5f);
        }
        return rgba;
    }

    /** Decodes one texel of a BC4 block, which is also BC3's alpha and each half of BC5. */
    private long value(long block, int texel) {
        boolean isSigned = format.isSigned();
        int first = isSigned ? (byte) block : (int) block & 0xFF;
        int second = isSigned ? (byte) (block >> 8) : (int) block >> 8 & 0xFF;
        int code = (int) (block >> (16 + 3 * texel)) & 7;
        int steps = first > second ? 7 : 5;
        if (code > steps) {
            return code == 6 ? 0 : 0xFF;
        }
        int step = code == 1 ? steps : Math.max(0, code - 1);
        if (isSigned) {
            // Both -128 and -127 mean -1.
            int sum = Math.max(0, first + 127) * (steps - step) + Math.max(0, second + 127) * step;
            return (sum * 255L + 127L * steps) / (254L * steps);
        }
        int sum = first * (steps - step) + second * step;
        // Dividing by a constant is many times faster than dividing by steps.
        return steps == 7 ? (sum + 3) / 7 : (sum + 2) / 5;
    }
}
