package dev.mipscope.texture.texel;

import dev.mipscope.texture.BlockShape;
import java.nio.ByteBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/**
 * 2D LDR ASTC, which few desktop GPUs support, so libktx decodes it.
 *
 * @param footprint the index of the block size in the order that OpenGL and Vulkan share, from 4 x 4 to 12 x 12
 */
public record AstcEncoding(int footprint, boolean isSrgb) implements TexelEncoding {
    public static final int FOOTPRINTS = 14;
    public static final int FIRST_VK_FORMAT = 157;

    private static final int[] WIDTHS = {4, 5, 5, 6, 6, 8, 8, 8, 10, 10, 10, 10, 12, 12};
    private static final int[] HEIGHTS = {4, 4, 5, 5, 6, 5, 6, 8, 5, 6, 8, 10, 10, 12};

    @Override
    public BlockShape block() {
        return new BlockShape(WIDTHS[footprint], HEIGHTS[footprint], 16);
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) throws ImageException {
        ktxTexture2 texture =
                LibKtx.create(FIRST_VK_FORMAT + 2 * footprint + (isSrgb ? 1 : 0), level.width(), level.height());
        try {
            MemoryUtil.memCopy(stored, LibKtx.image(texture, 0, 0, stored.limit()));
            LibKtx.check(KTX.ktxTexture2_DecodeAstc(texture));
            MemoryUtil.memCopy(LibKtx.image(texture, 0, 0, level.data().limit()), level.data());
        } finally {
            KTX.ktxTexture2_Destroy(texture);
        }
    }
}
