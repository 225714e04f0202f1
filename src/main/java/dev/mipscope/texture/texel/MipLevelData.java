package dev.mipscope.texture.texel;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryUtil;

/** The texels of one layer of a mip level, top row first and little-endian, in native memory. Used by one thread. */
public record MipLevelData(TextureFormat format, int width, int height, ByteBuffer data) implements AutoCloseable {
    public static MipLevelData allocate(MipChain chain, int level) {
        return new MipLevelData(
                chain.format(),
                chain.levelWidth(level),
                chain.levelHeight(level),
                MemoryUtil.memAlloc((int) chain.layerBytes(level)).order(ByteOrder.LITTLE_ENDIAN));
    }

    public int texelCount() {
        return width * height;
    }

    /** Returns the size of a row; valid only for uncompressed formats. */
    public int rowBytes() {
        return width * format.blockBytes();
    }

    /** Returns a texel's alpha; valid only for RGBA8. */
    public int alpha(int texel) {
        return Byte.toUnsignedInt(data.get(4 * texel + 3));
    }

    /** Returns whether any texel has an alpha other than this one, from 0 to 255; valid only for RGBA8. */
    public boolean hasAlphaOtherThan(int alpha) {
        for (int texel = 0; texel < texelCount(); texel++) {
            if (alpha(texel) != alpha) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether every alpha is 1; valid only for uncompressed formats. */
    public boolean isOpaque() {
        return format == TextureFormat.RGBA8
                ? !hasAlphaOtherThan(0xFF)
                : IntStream.range(0, texelCount()).allMatch(texel -> data.getShort(8 * texel + 6) == HalfFloats.ONE);
    }

    /** Sets every alpha to 1; valid only for uncompressed formats. */
    public void makeOpaque() {
        for (int texel = 0; texel < texelCount(); texel++) {
            if (format == TextureFormat.RGBA8) {
                data.put(4 * texel + 3, (byte) 0xFF);
            } else {
                data.putShort(8 * texel + 6, HalfFloats.ONE);
            }
        }
    }

    /** Sets all four channels of each texel to a function of its value, 0xAABBGGRR. Valid only for RGBA8. */
    public void fillChannels(IntUnaryOperator value) {
        for (int texel = 0; texel < texelCount(); texel++) {
            data.putInt(4 * texel, value.applyAsInt(data.getInt(4 * texel)) * 0x01010101);
        }
    }

    public void readRow(int y, byte[] row) {
        data.get(rowBytes() * y, row);
    }

    public void writeRow(int y, byte[] row) {
        data.put(rowBytes() * y, row);
    }

    @Override
    public void close() {
        NativeBuffers.free(data);
    }
}
