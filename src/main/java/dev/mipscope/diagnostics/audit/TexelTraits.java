package dev.mipscope.diagnostics.audit;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cache.ContentHash;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.lwjgl.system.MemoryUtil;

/**
 * What an audit learns from a texture's texels, as they are cooked.
 *
 * @param content equal for textures that the GPU cannot tell apart
 * @param isFlat whether the whole texture is one colour
 * @param emptyMips how many of the largest mips add no detail, because the image was scaled up
 * @param hasAlpha whether an uncompressed texture has any texel that is not opaque
 */
record TexelTraits(Content content, boolean isFlat, int emptyMips, boolean hasAlpha) {
    record Content(MipChain chain, boolean isSrgb, String hash) {}

    /**
     * A texture is flat if no channel varies by more than this many steps out of 255, which allows for JPEG and block
     * compression.
     */
    private static final float FLAT_STEPS = 4;

    private static final int READ_BYTES = 1 << 20;

    static TexelTraits of(MipChainSource source, boolean isColor) throws IOException {
        MipChain chain = source.chain();
        boolean isFlat = isFlat(source);
        int wholeStrips = chain.height() / TexelStrips.ROWS * chain.layers().count();
        UpscaleDetector detector = new UpscaleDetector(chain.width(), wholeStrips * TexelStrips.ROWS, isColor);
        int emptyMips = !isFlat && TexelStrips.scan(source, detector) ? detector.emptyMips() : 0;
        return new TexelTraits(
                new Content(chain, source.isSrgb(), hash(source)),
                isFlat,
                emptyMips,
                chain.format() == TextureFormat.RGBA8 && !TexelStrips.scan(source, TexelTraits::isOpaque));
    }

    private static boolean isFlat(MipChainSource source) throws IOException {
        float[] least = new float[4];
        float[] most = new float[4];
        Arrays.fill(least, Float.POSITIVE_INFINITY);
        Arrays.fill(most, Float.NEGATIVE_INFINITY);
        return TexelStrips.scan(source, (rgba, width, rows) -> {
            for (int i = 0; i < 4 * width * rows; i++) {
                least[i % 4] = Math.min(least[i % 4], rgba[i]);
                most[i % 4] = Math.max(most[i % 4], rgba[i]);
                if (most[i % 4] - least[i % 4] > FLAT_STEPS) {
                    return false;
                }
            }
            return true;
        });
    }

    private static boolean isOpaque(float[] rgba, int width, int rows) {
        for (int texel = 0; texel < width * rows; texel++) {
            if (rgba[4 * texel + 3] < 255) {
                return false;
            }
        }
        return true;
    }

    private static String hash(MipChainSource source) throws IOException {
        MessageDigest digest = ContentHash.newDigest();
        long sizeBytes = source.chain().sizeBytes();
        ByteBuffer chunk = MemoryUtil.memAlloc((int) Math.min(READ_BYTES, sizeBytes));
        try {
            for (long offset = 0; offset < sizeBytes; offset += READ_BYTES) {
                chunk.clear().limit((int) Math.min(READ_BYTES, sizeBytes - offset));
                source.read(offset, chunk.duplicate());
                digest.update(chunk);
            }
        } finally {
            NativeBuffers.free(chunk);
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
