package dev.mipscope.texture.texel;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;

/** Reads rows of a source's texels, and decodes them from the GPU's format into RGBA8 or RGBA16F. */
public final class DecodedRows {
    private DecodedRows() {}

    /**
     * Returns rows of one layer of a level, which the caller closes. {@code top}, the first row of texels to read, must
     * be a multiple of the block's height.
     */
    public static MipLevelData read(MipChainSource source, int level, int layer, int top, int rows) throws IOException {
        MipChain chain = source.chain();
        TexelEncoding encoding = BcEncoding.of(chain.format());
        MipChain strip = new MipChain(chain.format(), chain.levelWidth(level), rows, 1);
        try (MipLevelData stored = MipLevelData.allocate(strip, 0)) {
            source.read(
                    chain.levelOffsetBytes(level)
                            + layer * chain.layerBytes(level)
                            + (long) top / chain.block().height() * chain.rowBytes(level),
                    stored.data().duplicate());
            MipLevelData texels = MipLevelData.allocate(strip.withFormat(encoding.target()), 0);
            try {
                encoding.decode(stored.data(), texels);
            } catch (IOException | RuntimeException e) {
                texels.close();
                throw e;
            }
            return texels;
        }
    }
}
