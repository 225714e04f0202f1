package dev.mipscope.texture.cook;

import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.MipLevelData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.stb.STBDXT;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Compresses a level to BC1, BC3, BC4 or BC5. */
final class BlockEncoder {
    private static final int OPAQUE = 0xFF000000;

    private BlockEncoder() {}

    /** Encodes a level. With a nonzero {@code cutoff}, no BC3 texel changes sides in the alpha test. */
    static void encode(MipLevelData level, TextureFormat format, int cutoff, OutputStream out) throws IOException {
        ByteBuffer rgba = level.data().duplicate().order(ByteOrder.LITTLE_ENDIAN);
        byte[] row = new byte[(level.width() + 3) / 4 * format.blockBytes()];
        ByteBuffer blocks = MemoryUtil.memAlloc(row.length).order(ByteOrder.LITTLE_ENDIAN);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ByteBuffer texels = stack.malloc(4, 64).order(ByteOrder.LITTLE_ENDIAN);
            for (int y = 0; y < level.height(); y += 4) {
                encodeRow(level, rgba, y, format, cutoff, texels, blocks);
                blocks.get(0, row);
                out.write(row);
            }
        } finally {
            NativeBuffers.free(blocks);
        }
    }

    private static void encodeRow(
            MipLevelData level,
            ByteBuffer rgba,
            int y,
            TextureFormat format,
            int cutoff,
            ByteBuffer texels,
            ByteBuffer blocks) {
        long source = MemoryUtil.memAddress(texels);
        for (int x = 0; x < level.width(); x += 4) {
            for (int i = 0; i < 16; i++) {
                // A block that overhangs the level repeats the edge, which adds no colour that is not there.
                int index = Math.min(y + i / 4, level.height() - 1) * level.width()
                        + Math.min(x + i % 4, level.width() - 1);
                int texel = rgba.getInt(4 * index);
                if (format == TextureFormat.BC4) {
                    texels.put(i, (byte) texel);
                } else if (format == TextureFormat.BC5) {
                    texels.putShort(2 * i, (short) texel);
                } else {
                    texels.putInt(4 * i, format == TextureFormat.BC1 ? texel | OPAQUE : texel);
                }
            }
            int offset = x / 4 * format.blockBytes();
            long block = MemoryUtil.memAddress(blocks) + offset;
            switch (format) {
                case BC1 -> STBDXT.nstb_compress_dxt_block(block, source, 0, STBDXT.STB_DXT_NORMAL);
                case BC3 -> STBDXT.nstb_compress_dxt_block(block, source, 1, STBDXT.STB_DXT_NORMAL);
                case BC4 -> STBDXT.nstb_compress_bc4_block(block, source);
                case BC5 -> STBDXT.nstb_compress_bc5_block(block, source);
                default -> throw new IllegalArgumentException("format=" + format);
            }
            if (format == TextureFormat.BC3) {
                blocks.putLong(offset, preserveAlphaTest(blocks.getLong(offset), texels, cutoff));
            }
        }
    }

    /**
     * Picks a BC3 block's alpha indices again, because the nearest of its eight alphas may lie across the cutoff. One
     * on the texel's own side always exists, as the endpoints are the block's greatest and least alpha.
     */
    private static long preserveAlphaTest(long alphaBlock, ByteBuffer texels, int cutoff) {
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
            int alpha = Byte.toUnsignedInt(texels.get(4 * i + 3));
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
