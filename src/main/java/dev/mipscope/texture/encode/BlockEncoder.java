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
    private static final long TWO_OPAQUE_TEXELS = 0xFF000000_FF000000L;

    private final MipLevelData source;
    private final TextureFormat format;
    private final int cutoff;
    private final long[] texels = new long[16];
    private final EndpointFit fit = new EndpointFit();
    private final Bc6hEncoder bc6h;
    private final Bc7Encoder bc7;

    // These are native addresses, because a buffer's checks on every texel would cost as much as encoding BC4.
    private final long level;
    private final long block;
    private final long stbInput;
    private final long stbOutput;

    private BlockEncoder(MipLevelData source, TextureFormat format, int cutoff, MemoryStack stack) {
        this.source = source;
        this.format = format;
        this.cutoff = cutoff;
        bc6h = new Bc6hEncoder(format.isSigned());
        bc7 = new Bc7Encoder(cutoff);
        level = MemoryUtil.memAddress(source.data());
        block = stack.nmalloc(Long.BYTES, 16 * source.format().blockBytes());
        stbInput = stack.nmalloc(Long.BYTES, 16 * Integer.BYTES);
        stbOutput = stack.nmalloc(Long.BYTES, Long.BYTES);
    }

    /**
     * Encodes RGBA8, or RGBA16F for BC6H, into a level of the same size. With a nonzero {@code cutoff}, which is the
     * least alpha out of 255 that passes the alpha test, compression changes no texel's result in that test. With a
     * cutoff of 0, BC1 is opaque.
     */
    public static void encode(MipLevelData source, MipLevelData target, int cutoff) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            BlockEncoder encoder = new BlockEncoder(source, target.format(), cutoff, stack);
            ByteBuffer out = target.data().duplicate().order(ByteOrder.LITTLE_ENDIAN);
            for (int top = 0; top < source.height(); top += 4) {
                for (int left = 0; left < source.width(); left += 4) {
                    encoder.encodeBlock(left, top, out);
                }
            }
        }
    }

    private void encodeBlock(int left, int top, ByteBuffer out) {
        gather(left, top);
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
                BlockBits bits = format == TextureFormat.BC7 ? bc7.encode(texels()) : bc6h.encode(texels());
                out.putLong(bits.low()).putLong(bits.high());
            }
            case RGBA8, RGBA16F -> throw new IllegalArgumentException("format=" + format);
        }
    }

    /** Copies 4 x 4 texels to {@link #block}. One that overhangs the level repeats the edge, which adds no new colour. */
    private void gather(int left, int top) {
        long texelBytes = source.format().blockBytes();
        boolean isWholeRgba8Row = texelBytes == Integer.BYTES && left + 4 <= source.width();
        for (int y = 0; y < 4; y++) {
            long row = level + (long) Math.min(top + y, source.height() - 1) * source.rowBytes();
            long to = block + 4L * y * texelBytes;
            if (isWholeRgba8Row) {
                MemoryUtil.memPutLong(to, MemoryUtil.memGetLong(row + left * texelBytes));
                MemoryUtil.memPutLong(to + Long.BYTES, MemoryUtil.memGetLong(row + left * texelBytes + Long.BYTES));
            } else {
                for (int x = 0; x < 4; x++) {
                    MemoryUtil.memCopy(
                            row + Math.min(left + x, source.width() - 1) * texelBytes, to + x * texelBytes, texelBytes);
                }
            }
        }
    }

    /** Returns the block with one texel in each element. */
    private long[] texels() {
        boolean isHalf = source.format() == TextureFormat.RGBA16F;
        for (int i = 0; i < 16; i++) {
            texels[i] = isHalf ? MemoryUtil.memGetLong(block + 8L * i) : MemoryUtil.memGetInt(block + 4L * i);
        }
        return texels;
    }

    /** Returns one channel of an RGBA8 texel of the block. */
    private int value(int texel, int channel) {
        return Byte.toUnsignedInt(MemoryUtil.memGetByte(block + 4L * texel + channel));
    }

    /** Encodes the block's colours as opaque BC1. */
    private long colors() {
        for (int at = 0; at < 16 * Integer.BYTES; at += Long.BYTES) {
            MemoryUtil.memPutLong(stbInput + at, MemoryUtil.memGetLong(block + at) | TWO_OPAQUE_TEXELS);
        }
        STBDXT.nstb_compress_dxt_block(stbOutput, stbInput, 0, STBDXT.STB_DXT_NORMAL);
        return MemoryUtil.memGetLong(stbOutput);
    }

    /** Encodes one of the block's channels as BC4. */
    private long channel(int channel) {
        for (int i = 0; i < 16; i++) {
            MemoryUtil.memPutByte(stbInput + i, (byte) value(i, channel));
        }
        STBDXT.nstb_compress_bc4_block(stbOutput, stbInput);
        return MemoryUtil.memGetLong(stbOutput);
    }

    /**
     * Moves a BC4 block from 0..255 to -127..127. If the endpoints become equal, the indices are cleared, because equal
     * endpoints select BC4's other mode, in which they mean other values.
     */
    private static long signed(long bits) {
        long first = ((bits & 0xFF) * 254 + 127) / 255 - 127;
        long second = ((bits >> 8 & 0xFF) * 254 + 127) / 255 - 127;
        return (first == second ? 0 : bits & ~0xFFFFL) | (second & 0xFF) << 8 | (first & 0xFF);
    }

    /**
     * Encodes a BC1 block that may have transparent texels, which stb cannot do. Such a block has three colours, and
     * its fourth index means transparent.
     */
    private long cutOutColors() {
        int visible = 0;
        for (int at = 0; at < 64; at++) {
            fit.texels[at] = value(at / 4, at % 4);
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
        long bits = Math.min(first, second) | (long) Math.max(first, second) << 16;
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
            bits |= index << (32 + 2 * i);
        }
        return bits;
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
        long bits = 0;
        for (int i = 0; i < 16; i++) {
            int nearest = (alpha(i) + 8) / 17;
            long step = alpha(i) >= cutoff ? Math.max(nearest, firstPassing) : Math.min(nearest, firstPassing - 1);
            bits |= step << (4 * i);
        }
        return bits;
    }

    private int alpha(int texel) {
        return value(texel, 3);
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
        long bits = alphaBlock & 0xFFFF;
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
            bits |= code << (16 + 3 * i);
        }
        return bits;
    }
}
