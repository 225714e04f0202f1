package dev.mipscope.texture.image;

import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelCorrections;
import java.nio.ByteBuffer;

/** Reads a TGA's size, checks for truncation, and applies the alpha depth and right-to-left flag that stb ignores. */
final class Tga {
    private static final int HEADER_BYTES = 18;
    private static final int RUN_LENGTH_TYPE = 8;
    private static final int ALPHA_BITS = 0xF;
    private static final int RIGHT_TO_LEFT = 0x10;

    private Tga() {}

    static Image read(ImageBytes image) throws ImageException {
        ByteBuffer header = image.header(ImageKind.TGA, HEADER_BYTES);
        int descriptor = header.get(17);
        return Image.picture(TextureFormat.RGBA8, header.getChar(12), header.getChar(14), image, levels -> {
            MipLevelData top = levels.get(0);
            Stb.decode(ImageKind.TGA, image, file -> checkLength(header, file, top.texelCount()), top);
            // Many writers declare no alpha bits and still store alpha, so only an all-zero channel is padding.
            boolean isPadded = (descriptor & ALPHA_BITS) == 0 && !top.hasAlphaOtherThan(0);
            new TexelCorrections((descriptor & RIGHT_TO_LEFT) != 0, false, isPadded ? "rgb1" : "rgba", false)
                    .apply(top);
        });
    }

    private static void checkLength(ByteBuffer header, ByteBuffer file, int texelCount) throws ImageException {
        int texelBytes = (header.get(16) + 7) / 8;
        int paletteBytes = header.get(1) * header.getChar(5) * ((Byte.toUnsignedInt(header.get(7)) + 7) / 8);
        long offset = (long) HEADER_BYTES + Byte.toUnsignedInt(header.get(0)) + paletteBytes;
        int missing = texelCount;
        if ((header.get(2) & RUN_LENGTH_TYPE) == 0) {
            offset += (long) texelCount * texelBytes;
            missing = 0;
        }
        while (missing > 0 && offset < file.limit()) {
            int packet = file.get((int) offset);
            int count = Math.min(missing, (packet & 0x7F) + 1);
            offset += 1L + (packet < 0 ? texelBytes : count * texelBytes);
            missing -= count;
        }
        if (missing > 0 || offset > file.limit()) {
            throw ImageException.truncated("the TGA stops before its last row");
        }
    }
}
