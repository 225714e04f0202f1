package dev.mipscope.app.inspector;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.BcEncoding;
import dev.mipscope.texture.texel.HalfFloats;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelEncoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.system.MemoryUtil;

/** Decodes a range of columns of one mip level, a row of blocks at a time, so that any size takes little memory. */
final class MipLevelReader implements AutoCloseable {
    private final StoredTexels texels;
    private final MipChain chain;
    private final int level;
    private final int blockSide;
    private final int firstBlock;
    private final TexelEncoding encoding;
    private final ByteBuffer stored;
    private final MipLevelData decoded;
    private int blockRow = -1;
    /** The index in {@link #decoded} that column 0 would have, in the row that {@link #seekRow} chose. */
    private int rowStart;

    /** Prepares to read the columns from {@code firstX} up to and including {@code lastX}. */
    MipLevelReader(StoredTexels texels, int level, int firstX, int lastX) throws IOException {
        this.texels = texels;
        this.level = level;
        chain = texels.chain();
        blockSide = chain.format().blockSide();
        firstBlock = firstX / blockSide;
        int blocks = lastX / blockSide - firstBlock + 1;
        encoding = BcEncoding.of(chain.format());
        stored = MemoryUtil.memAlloc(blocks * chain.format().blockBytes()).order(ByteOrder.LITTLE_ENDIAN);
        decoded = MipLevelData.allocate(new MipChain(encoding.target(), blocks * blockSide, blockSide, 1), 0);
    }

    /**
     * Whether the values are linear HDR, which may exceed 1. Those of other formats run from 0 to 1, even if the format
     * is signed.
     */
    boolean isFloat() {
        return decoded.format() == TextureFormat.RGBA16F;
    }

    void seekRow(int y) throws IOException {
        if (y / blockSide != blockRow) {
            blockRow = y / blockSide;
            int offsetBytes = blockRow * chain.rowBytes(level)
                    + firstBlock * chain.format().blockBytes();
            texels.read(level, offsetBytes, stored.clear());
            encoding.decode(stored.clear(), decoded);
        }
        rowStart = y % blockSide * decoded.width() - firstBlock * blockSide;
    }

    /** Reads a texel of the row that {@link #seekRow} last chose. */
    void read(int x, float[] rgba) {
        if (isFloat()) {
            for (int channel = 0; channel < 4; channel++) {
                rgba[channel] = HalfFloats.toFloat(decoded.data().getShort(8 * (rowStart + x) + 2 * channel));
            }
        } else {
            int texel = decoded.data().getInt(4 * (rowStart + x));
            for (int channel = 0; channel < 4; channel++) {
                rgba[channel] = (texel >>> (8 * channel) & 0xFF) / 255f;
            }
        }
    }

    @Override
    public void close() {
        NativeBuffers.free(stored.clear());
        decoded.close();
    }
}
