package dev.mipscope.texture.image;

import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.BitMaskEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelCorrections;
import dev.mipscope.texture.texel.TexelEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.lwjgl.system.MemoryUtil;

/** Decodes a TGA. stb is not used, because it ignores the extension area, 16-bit alpha and a palette's first index. */
final class Tga {
    private static final int HEADER_BYTES = 18;

    // The byte offsets of the header's fields.
    private static final int HAS_PALETTE = 1;
    private static final int TYPE = 2;
    private static final int PALETTE_START = 3;
    private static final int PALETTE_LENGTH = 5;
    private static final int PALETTE_BITS = 7;
    private static final int WIDTH = 12;
    private static final int HEIGHT = 14;
    private static final int TEXEL_BITS = 16;
    private static final int DESCRIPTOR = 17;

    // Values of the fields TYPE and DESCRIPTOR.
    private static final int INDEXED = 1;
    private static final int GREY = 3;
    private static final int RUN_LENGTH = 8;
    private static final int ALPHA_BITS = 0xF;
    private static final int RIGHT_TO_LEFT = 0x10;
    private static final int TOP_FIRST = 0x20;

    private static final ByteBuffer SIGNATURE = StandardCharsets.US_ASCII.encode("TRUEVISION-XFILE.\0");
    private static final int FOOTER_BYTES = 26;
    private static final int EXTENSION_BYTES = 495;

    /** A value of the extension area's last byte. Any lower value says that the alpha bits are not opacity. */
    private static final int STRAIGHT_ALPHA = 3;

    private static final int PREMULTIPLIED_ALPHA = 4;
    private static final int UNSTATED = -1;

    private Tga() {}

    static Image read(ImageBytes image) throws ImageException {
        ByteBuffer header = image.header(ImageKind.TGA, HEADER_BYTES);
        return Image.picture(TextureFormat.RGBA8, header.getChar(WIDTH), header.getChar(HEIGHT), image, levels -> {
            image.load(0, (int) image.sizeBytes(), file -> {
                decode(file, levels.get(0));
                correct(file, levels.get(0));
            });
        });
    }

    private static void decode(ByteBuffer file, MipLevelData level) throws ImageException {
        int type = file.get(TYPE) & ~RUN_LENGTH;
        int paletteBits = Byte.toUnsignedInt(file.get(PALETTE_BITS));
        int paletteAt = HEADER_BYTES + Byte.toUnsignedInt(file.get(0));
        int paletteBytes = file.get(HAS_PALETTE) * file.getChar(PALETTE_LENGTH) * ((paletteBits + 7) / 8);
        int texelBytes = (file.get(TEXEL_BITS) + 7) / 8;
        ByteBuffer texels = MemoryUtil.memAlloc(level.texelCount() * texelBytes).order(ByteOrder.LITTLE_ENDIAN);
        try {
            unpack(file, paletteAt + paletteBytes, texelBytes, texels);
            if (type == INDEXED) {
                lookUp(file, file.slice(paletteAt, paletteBytes), texels, level);
            } else {
                encoding(file.get(TEXEL_BITS), type == GREY).decode(texels, level);
            }
        } finally {
            NativeBuffers.free(texels);
        }
    }

    /** Copies the stored texels, expanding runs. A file without run-length encoding is read as one long raw packet. */
    private static void unpack(ByteBuffer file, int startBytes, int texelBytes, ByteBuffer texels)
            throws ImageException {
        boolean hasRuns = (file.get(TYPE) & RUN_LENGTH) != 0;
        int from = startBytes;
        for (int to = 0; to < texels.limit(); ) {
            int packet = hasRuns && from < file.limit() ? file.get(from++) : 0;
            int countBytes =
                    hasRuns ? Math.min(texels.limit() - to, ((packet & 0x7F) + 1) * texelBytes) : texels.limit();
            int storedBytes = packet < 0 ? texelBytes : countBytes;
            if (storedBytes > file.limit() - from) {
                throw ImageException.truncated("the TGA stops before its last row");
            }
            for (int end = to + countBytes; to < end; to += storedBytes) {
                texels.put(to, file, from, storedBytes);
            }
            from += storedBytes;
        }
    }

    private static void lookUp(ByteBuffer file, ByteBuffer stored, ByteBuffer indices, MipLevelData level)
            throws ImageException {
        int length = file.getChar(PALETTE_LENGTH);
        int indexBits = file.get(TEXEL_BITS);
        if (indexBits != 8 && indexBits != 16) {
            throw ImageKind.TGA.damaged("its palette has indices of " + indexBits + " bits");
        }
        ByteBuffer colors = ByteBuffer.allocate(4 * length).order(ByteOrder.LITTLE_ENDIAN);
        encoding(file.get(PALETTE_BITS), /* isGrey= */ false)
                .decode(stored, new MipLevelData(TextureFormat.RGBA8, length, 1, colors));
        for (int texel = 0; texel < level.texelCount(); texel++) {
            int index = indexBits == 8 ? Byte.toUnsignedInt(indices.get(texel)) : indices.getChar(2 * texel);
            int entry = index - file.getChar(PALETTE_START);
            if (entry < 0 || entry >= length) {
                throw ImageKind.TGA.damaged("its palette has no colour " + index);
            }
            level.data().putInt(4 * texel, colors.getInt(4 * entry));
        }
    }

    private static TexelEncoding encoding(int bits, boolean isGrey) throws ImageException {
        return switch (bits) {
            case 8 -> BitMaskEncoding.of("l", 8);
            case 15 -> BitMaskEncoding.packed("bgrx", 5, 5, 5, 1);
            case 16 -> isGrey ? BitMaskEncoding.of("la", 8) : BitMaskEncoding.packed("bgra", 5, 5, 5, 1);
            case 24 -> BitMaskEncoding.of("bgr", 8);
            case 32 -> BitMaskEncoding.of("bgra", 8);
            default -> throw ImageKind.TGA.damaged("its colours have " + bits + " bits");
        };
    }

    private static void correct(ByteBuffer file, MipLevelData level) {
        int descriptor = file.get(DESCRIPTOR);
        int stated = statedAlpha(file);
        boolean hasAlpha = stated >= STRAIGHT_ALPHA;
        if (stated == UNSTATED) {
            int type = file.get(TYPE) & ~RUN_LENGTH;
            boolean isOneBit = type != GREY && file.get(type == INDEXED ? PALETTE_BITS : TEXEL_BITS) == 16;
            boolean isDeclared = (descriptor & ALPHA_BITS) != 0;
            // Many writers store a byte of alpha without declaring it, and many declare one bit but never set it.
            hasAlpha = isOneBit ? isDeclared && level.hasAlphaOtherThan(0) : isDeclared || level.hasAlphaOtherThan(0);
        }
        new TexelCorrections(
                        (descriptor & RIGHT_TO_LEFT) != 0,
                        (descriptor & TOP_FIRST) == 0,
                        hasAlpha ? "rgba" : "rgb1",
                        stated == PREMULTIPLIED_ALPHA)
                .apply(level);
    }

    /** Returns what the extension area of TGA 2.0 says about alpha. */
    private static int statedAlpha(ByteBuffer file) {
        int footer = file.limit() - FOOTER_BYTES;
        if (footer < HEADER_BYTES || !file.slice(footer + 8, SIGNATURE.limit()).equals(SIGNATURE)) {
            return UNSTATED;
        }
        int area = file.getInt(footer);
        if (area < HEADER_BYTES || area > footer - EXTENSION_BYTES || file.getChar(area) < EXTENSION_BYTES - 1) {
            return UNSTATED;
        }
        int stated = Byte.toUnsignedInt(file.get(area + EXTENSION_BYTES - 1));
        return stated > PREMULTIPLIED_ALPHA ? UNSTATED : stated;
    }
}
