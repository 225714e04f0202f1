package dev.mipscope.texture.texel;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the alpha of one texel from a texture's source, as the GPU would decode it. */
public final class TexelAlpha {
    private TexelAlpha() {}

    /** Returns a texel's alpha, from 0 to 1. Pass {@code inRed} for an opacity map, which keeps its alpha in red. */
    public static double read(MipChainSource source, boolean inRed, int level, int x, int y) throws IOException {
        MipChain chain = source.chain();
        TextureFormat format = chain.format();
        int side = format.blockSide();
        ByteBuffer block = ByteBuffer.allocateDirect(format.blockBytes()).order(ByteOrder.LITTLE_ENDIAN);
        long offsetInLevel = (long) (y / side) * chain.rowBytes(level) + (long) (x / side) * format.blockBytes();
        source.read(chain.levelOffsetBytes(level) + offsetInLevel, block);
        TexelEncoding encoding = BcEncoding.of(format);
        try (MipLevelData texels = MipLevelData.allocate(new MipChain(encoding.target(), side, side, 1), 0)) {
            encoding.decode(block.clear(), texels);
            int texel = y % side * side + x % side;
            int channel = 4 * texel + (inRed ? 0 : 3);
            return texels.format() == TextureFormat.RGBA8
                    ? Byte.toUnsignedInt(texels.data().get(channel)) / 255.0
                    : HalfFloats.toFloat(texels.data().getShort(2 * channel));
        }
    }
}
