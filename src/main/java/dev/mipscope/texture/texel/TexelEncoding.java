package dev.mipscope.texture.texel;

import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;

/** How a DDS or KTX stores the texels of a level: as rows of blocks, where a block may be a single texel. */
public sealed interface TexelEncoding
        permits TexelEncoding.AsIs,
                BitMaskEncoding,
                PaletteEncoding,
                FloatEncoding,
                BcEncoding,
                EtcEncoding,
                AstcEncoding {
    /** A format that the GPU samples directly, so decoding is a copy. */
    record AsIs(TextureFormat target) implements TexelEncoding {
        @Override
        public BlockShape block() {
            return BlockShape.of(target);
        }

        @Override
        public void decode(ByteBuffer stored, MipLevelData level) {
            level.data().put(0, stored, 0, level.data().limit());
        }
    }

    BlockShape block();

    /** Returns the format of the decoded texels. */
    default TextureFormat target() {
        return TextureFormat.RGBA8;
    }

    /** Returns whether the texels have one channel, which decoding puts in red. */
    default boolean isOnlyRed() {
        return false;
    }

    /** Decodes a whole level. {@code stored} is little-endian native memory with no row padding. */
    void decode(ByteBuffer stored, MipLevelData level) throws ImageException;
}
