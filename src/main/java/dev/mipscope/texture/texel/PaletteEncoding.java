package dev.mipscope.texture.texel;

import dev.mipscope.texture.BlockShape;
import java.nio.ByteBuffer;

/**
 * An 8-bit index into 256 RGBA8 colours, followed by a byte of alpha if the texel has two bytes.
 *
 * @param colors the palette, in a little-endian buffer
 */
public record PaletteEncoding(ByteBuffer colors, int texelBytes) implements TexelEncoding {
    /** The size of the palette. */
    public static final int SIZE_BYTES = 1024;

    @Override
    public BlockShape block() {
        return BlockShape.ofTexel(texelBytes);
    }

    @Override
    public void decode(ByteBuffer stored, MipLevelData level) {
        // A Windows palette entry's fourth byte holds flags. If it is 0 in every entry, the palette is opaque.
        int opaque = 0xFF000000;
        for (int entry = 0; entry < SIZE_BYTES; entry += 4) {
            opaque = colors.get(entry + 3) == 0 ? opaque : 0;
        }
        for (int texel = 0; texel < level.texelCount(); texel++) {
            int color = colors.getInt(4 * Byte.toUnsignedInt(stored.get(texel * texelBytes))) | opaque;
            level.data().putInt(4 * texel, color);
            if (texelBytes == 2) {
                level.data().put(4 * texel + 3, stored.get(2 * texel + 1));
            }
        }
    }
}
