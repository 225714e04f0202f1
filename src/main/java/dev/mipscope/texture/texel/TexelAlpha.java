package dev.mipscope.texture.texel;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalDouble;

/** Reads the alpha of one texel from a texture's source, as the GPU would decode it. */
public final class TexelAlpha {
    private TexelAlpha() {}

    /** Returns a texel's alpha, from 0 to 1, or empty for BC7, which only the GPU decodes. */
    public static OptionalDouble read(MipChainSource source, int level, int x, int y) throws IOException {
        MipChain chain = source.chain();
        TextureFormat format = chain.format();
        int side = format.blockSide();
        ByteBuffer block = ByteBuffer.allocateDirect(format.blockBytes()).order(ByteOrder.LITTLE_ENDIAN);
        long offsetInLevel = (long) (y / side) * chain.rowBytes(level) + (long) (x / side) * format.blockBytes();
        source.read(chain.levelOffsetBytes(level) + offsetInLevel, block);
        return switch (format) {
            case BC1, BC2, BC3 -> OptionalDouble.of(s3tcAlpha(format, block, y % side * side + x % side) / 255.0);
            case RGBA8 -> OptionalDouble.of(Byte.toUnsignedInt(block.get(3)) / 255.0);
            case RGBA16F -> OptionalDouble.of(HalfFloats.toFloat(block.getShort(6)));
            case BC7 -> OptionalDouble.empty();
            case BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED -> OptionalDouble.of(1);
        };
    }

    private static int s3tcAlpha(TextureFormat format, ByteBuffer block, int texel) {
        try (MipLevelData pixels = MipLevelData.allocate(new MipChain(TextureFormat.RGBA8, 4, 4, 1), 0)) {
            new S3tc(format).decode(block.clear(), pixels);
            return pixels.alpha(texel);
        }
    }
}
