package dev.mipscope.texture.encode;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.BlockBits;
import dev.mipscope.texture.texel.MipLevelData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.stb.STBDXT;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Compresses a level to any BC format. stb encodes the blocks of BC1 to BC5. Used by one thread. */
public final class BlockEncoder {
    private static final int OPAQUE = 0xFF000000;

    private final int cutoff;
    private final long[] texels = new long[16];
    private final EndpointFit fit = new EndpointFit();
    private final ByteBuffer stbInput;
    private final ByteBuffer stbOutput;

    private BlockEncoder(int cutoff, MemoryStack stack) {
        this.cutoff = cutoff;
        this.stbInput = stack.malloc(4, 64).order(ByteOrder.LITTLE_ENDIAN);
        this.stbOutput = stack.malloc(8, 16).order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Encodes RGBA8, or RGBA16F for BC6H, into a level of the same size. With a nonzero {@code cutoff}, no texel changes
     * sides in the alpha test; without one, BC1 is opaque.
     */
    public static void encode(MipLevelData source, MipLevelData target, int cutoff) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            new BlockEncoder(cutoff, stack).encodeBlocks(source, target);
        }
    }

    private void encodeBlocks(MipLevelData source, MipLevelData target) {
        TextureFormat format = target.format();
        Bc6hEncoder bc6h = new Bc6hEncoder(format.isSigned());
        Bc7Encoder bc7 = new Bc7Encoder(cutoff);
        ByteBuffer out = target.data().duplicate().order(ByteOrder.LITTLE_ENDIAN);
        for (int top = 0; top < source.height(); top += 4) {
            for (int left = 0; left < source.width(); left += 4) {
                gather(source, left, top);
                switch (format) {
                    case BC1 -> out.putLong(cutoff == 0 ? colors() : cutOutColors());
                    case BC1_RGB -> out.putLong(colors());
                    case BC2 -> out.putLong(explicitAlpha()).putLong(colors());
                    case BC3 -> out.putLong(preserveAlphaTest(channel(3))).putLong(colors());
                    case BC4 -> out.putLong(channel(0));
                    case BC4_SIGNED -> out.putLong(signed(channel(0)));
                    case BC5 -> out.putLong(channel(0)).putLong(channel(1));
                    case BC5_SIGNED -> out.putLong(signed(channel(0))).putLong(signed(channel(1)));
                    case BC6H, BC6H_SIGNED, BC7 -> {
                        BlockBits block = format == TextureFormat.BC7 ? bc7.encode(texels) : bc6h.encode(texels);
                        out.putLong(block.low()).putLong(block.high());
                    }
                    case RGBA8, RGBA16F -> throw new IllegalArgumentException("format=" + format);
                }
            }
        }
    }

    /** A block that overhangs the level repeats the edge, which adds no colour that is not there. */
    private void gather(MipLevelData source, int left, int top) {
        boolean isHalf = source.format() == TextureFormat.RGBA16F;
        for (int i = 0; i < 16; i++) {
            int index = Math.min(top + i / 4, source.height() - 1) * source.width()
                    + Math.min(left + i % 4, source.width() - 1);
            texels[i] =
                    isHalf ? source.data().getLong(8 * index) : source.data().getInt(4 * index);
        }
    }

    private long colors() {
        for (int i = 0; i < 16; i++) {
            stbInput.putInt(4 * i, (int) texels[i] | OPAQUE);
        }
        STBDXT.nstb_compress_dxt_block(
                MemoryUtil.memAddress(stbOutput), MemoryUtil.memAddress(stbInput), 0, STBDXT.STB_DXT_NORMAL);
        return stbOutput.getLong(0);
    }

    private long channel(int channel) {
        for (int i = 0; i < 16; i++) {
            stbInput.put(i, (byte) (texels[i] >> (8 * channel)));
        }
        STBDXT.nstb_compress_bc4_block(MemoryUtil.memAddress(stbOutput), MemoryUtil.memAddress(stbInput));
        return stbOutput.getLong(0);
    }

    /** Moves a BC4 block from 0..255 to -127..127. Endpoints that become equal would select other steps. */
    private static long signed(long block) {
        long first = ((block & 0xFF) * 254 + 127) / 255 - 127;
        long second = ((block >> 8 & 0xFF) * 254 + 127) / 255 - 127;
        return (first == second ? 0 : block & ~0xFFFFL) | (second & 0xFF) << 8 | (first & 0xFF);
    }

    /** Encodes a BC1 block that may have holes, which stb cannot: three colours, and a fourth index for no texel. */
    private long cutOutColors() {
        int visible = 0;
        for (int at = 0; at < 64; at++) {
            fit.texels[at] = (float) (texels[at / 4] >> (8 * (at % 4)) & 0xFF);
            visible |= alpha(at / 4) >= cutoff ? 1 << (at / 4) : 0;
        }
        if (visible == EndpointFit.ALL_TEXELS) {
            return colors();
        }
        float[] line = new float[8];
        if (visible != 0) {
            fit.span(visible, 3, Integer.numberOfTrailingZeros(visible), line);
        }
        int first = rgb565(line, 0);
        int second = rgb565(line, 4);
        long block = Math.min(first, second) | (long) Math.max(first, second) << 16;
        for (int i = 0; i < 16; i++) {
            float along = 0;
            float squaredLength = 0;
            for (int c = 0; c < 3; c++) {
                along += (fit.texels[4 * i + c] - line[c]) * (line[4 + c] - line[c]);
                squaredLength += (line[4 + c] - line[c]) * (line[4 + c] - line[c]);
            }
            boolean isMiddle = along > squaredLength / 4 && along < squaredLength * 3 / 4;
            long index =
                    alpha(i) < cutoff ? 3 : isMiddle ? 2 : (along > squaredLength / 2) == (first <= second) ? 1 : 0;
            block |= index << (32 + 2 * i);
        }
        return block;
    }

    private static int rgb565(float[] line, int offset) {
        int color = 0;
        for (int c = 0; c < 3; c++) {
            int max = c == 1 ? 63 : 31;
            color = color * (max + 1) + Scalars.clamp(Math.round(line[offset + c] * max / 255), 0, max);
        }
        return color;
    }

    /** Rounds each alpha to BC2's four bits, on its own side of the cutoff. */
    private long explicitAlpha() {
        int firstPassing = (cutoff + 16) / 17;
        long block = 0;
        for (int i = 0; i < 16; i++) {
            int nearest = (alpha(i) + 8) / 17;
            long step = alpha(i) >= cutoff ? Math.max(nearest, firstPassing) : Math.min(nearest, firstPassing - 1);
            block |= step << (4 * i);
        }
        return block;
    }

    private int alpha(int texel) {
        return (int) texels[texel] >>> 24;
    }

    /**
     * Picks a BC3 block's alpha indices again, because the nearest of its eight alphas may lie across the cutoff. One
     * on the texel's own side always exists, as the endpoints are the block's greatest and least alpha.
     */
    private long preserveAlphaTest(long alphaBlock) {
        int greatest = (int) (alphaBlock & 0xFF);
        int least = (int) (alphaBlock >> 8 & 0xFF);
        if (least >= cutoff || greatest < cutoff) {
            return alphaBlock;
        }
        int range = greatest - least;
        // Steps are sevenths of the range. None between cutoff - 1 and cutoff is used, as GPUs round differently.
        int lastFailing = 7 * (cutoff - 1 - least) / range;
        int firstPassing = (7 * (cutoff - least) + range - 1) / range;
        long block = alphaBlock & 0xFFFF;
        for (int i = 0; i < 16; i++) {
            int alpha = alpha(i);
            int nearest = (7 * (alpha - least) + range / 2) / range;
            int step = alpha >= cutoff ? Math.max(nearest, firstPassing) : Math.min(nearest, lastFailing);
            long code =
                    switch (step) {
                        case 7 -> 0;
                        case 0 -> 1;
                        default -> 8 - step;
                    };
            block |= code << (16 + 3 * i);
        }
        return block;
    }
}
