package dev.mipscope.texture.image;

import static dev.mipscope.texture.image.ImageBytes.unsigned;

import dev.mipscope.texture.texel.BitMaskEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.PaletteEncoding;
import dev.mipscope.texture.texel.TexelCorrections;
import dev.mipscope.texture.texel.TexelEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads the header of a DDS, with or without its DX10 extension. */
final class Dds {
    private static final int LEGACY_BYTES = 128;
    private static final int DX10_BYTES = 148;

    private static final int HEIGHT = 12;
    private static final int WIDTH = 16;
    private static final int DEPTH = 24;
    private static final int MIP_COUNT = 28;
    private static final int PIXEL_FLAGS = 80;
    private static final int FOUR_CC = 84;
    private static final int BIT_COUNT = 88;
    private static final int MASKS = 92;
    private static final int CAPS_2 = 112;
    private static final int DXGI_FORMAT = 128;
    private static final int DIMENSION = 132;
    private static final int MISC_FLAGS = 136;
    private static final int ARRAY_SIZE = 140;
    private static final int ALPHA_MODE = 144;

    private static final int HAS_ALPHA = 0x1;
    private static final int ONLY_ALPHA = 0x2;
    private static final int HAS_FOUR_CC = 0x4;
    private static final int PALETTE = 0x20;
    private static final int RGB = 0x40;
    private static final int PREMULTIPLIED = 0x8000;
    private static final int LUMINANCE = 0x20000;
    private static final int BUMP_LUMINANCE = 0x40000;
    private static final int BUMP = 0x80000;
    private static final int CAPS_CUBE = 0x200;
    private static final int CAPS_VOLUME = 0x200000;
    private static final int MISC_CUBE = 0x4;
    private static final int DIMENSION_3D = 4;
    private static final int ALPHA_MODE_PREMULTIPLIED = 2;

    private Dds() {}

    static Image read(ImageBytes image) throws ImageException {
        ByteBuffer header = image.peek(0, DX10_BYTES, ByteOrder.LITTLE_ENDIAN);
        int flags = header.limit() < LEGACY_BYTES ? 0 : header.getInt(PIXEL_FLAGS);
        String fourCc = (flags & HAS_FOUR_CC) == 0 ? "" : DdsFormats.fourCcName(header.getInt(FOUR_CC));
        boolean isDx10 = fourCc.equals("DX10");
        boolean hasPalette = fourCc.isEmpty() && (flags & PALETTE) != 0;
        int dataOffsetBytes = isDx10 ? DX10_BYTES : LEGACY_BYTES + (hasPalette ? PaletteEncoding.SIZE_BYTES : 0);
        if (image.sizeBytes() < dataOffsetBytes) {
            throw ImageException.truncated("the DDS stops inside its header");
        }
        boolean isVolume =
                (header.getInt(CAPS_2) & CAPS_VOLUME) != 0 || (isDx10 && header.getInt(DIMENSION) == DIMENSION_3D);
        if (isVolume && Integer.compareUnsigned(header.getInt(DEPTH), 1) > 0) {
            throw ImageException.unsupported("a DDS volume");
        }
        TexelEncoding encoding;
        if (hasPalette) {
            encoding = new PaletteEncoding(
                    image.peek(LEGACY_BYTES, PaletteEncoding.SIZE_BYTES, ByteOrder.LITTLE_ENDIAN),
                    header.getInt(BIT_COUNT) == 16 ? 2 : 1);
        } else if (isDx10) {
            encoding = DdsFormats.ofDxgi(header.getInt(DXGI_FORMAT));
        } else {
            encoding = fourCc.isEmpty() ? legacyMasks(header) : DdsFormats.ofFourCc(fourCc);
        }
        ContainerImageBuilder dds = new ContainerImageBuilder(
                image, ImageKind.DDS, unsigned(header, WIDTH), unsigned(header, HEIGHT), encoding);
        dds.showFirstOf(
                isDx10 ? unsigned(header, ARRAY_SIZE) : 1,
                (header.getInt(CAPS_2) & CAPS_CUBE) != 0 || (isDx10 && (header.getInt(MISC_FLAGS) & MISC_CUBE) != 0));
        boolean isPremultiplied = isDx10
                ? (header.getInt(ALPHA_MODE) & 7) == ALPHA_MODE_PREMULTIPLIED
                : fourCc.equals("DXT2") || fourCc.equals("DXT4") || (flags & PREMULTIPLIED) != 0;
        dds.correct(new TexelCorrections(false, false, fourCc.equals("RXGB") ? "agb1" : "rgba", isPremultiplied));
        // The mip count is read whatever the flags say, because writers disagree on the flag that announces it.
        return dds.withLevelsAt(offsets(dds, dataOffsetBytes, dds.mipCount(header.getInt(MIP_COUNT)), image));
    }

    /**
     * Finds each level's offset. A file that ends exactly at the end of a level simply has fewer mips; one that ends
     * inside a level is refused later.
     */
    private static List<Long> offsets(ContainerImageBuilder dds, long startBytes, int mipCount, ImageBytes image) {
        List<Long> offsets = new ArrayList<>();
        long offset = startBytes;
        for (int level = 0; level < mipCount; level++) {
            if (level > 0 && offset == image.sizeBytes()) {
                dds.remark("the DDS has only " + level + " of the " + mipCount + " mips that its header promises");
                break;
            }
            offsets.add(offset);
            offset += dds.storedBytes(level);
        }
        return offsets;
    }

    private static TexelEncoding legacyMasks(ByteBuffer header) throws ImageException {
        int flags = header.getInt(PIXEL_FLAGS);
        int bits = header.getInt(BIT_COUNT);
        if ((flags & (RGB | LUMINANCE | ONLY_ALPHA | BUMP | BUMP_LUMINANCE)) == 0
                || bits < 8
                || bits > 32
                || bits % 8 != 0) {
            throw ImageException.unsupported(
                    "a DDS with pixel flags 0x" + Integer.toHexString(flags) + " and " + bits + " bits a texel");
        }
        long texel = (1L << bits) - 1;
        long red = header.getInt(MASKS) & texel;
        long green = header.getInt(MASKS + 4) & texel;
        long blue = header.getInt(MASKS + 8) & texel;
        long alpha = (flags & (HAS_ALPHA | ONLY_ALPHA)) == 0 ? 0 : header.getInt(MASKS + 12) & texel;
        if ((flags & LUMINANCE) != 0) {
            // Some writers put the mask outside the texel.
            long grey = red == 0 ? texel & ~alpha : red;
            return new BitMaskEncoding(bits / 8, grey, grey, grey, alpha, 0);
        }
        long signedBits = ((flags & (BUMP | BUMP_LUMINANCE)) == 0 ? 0 : red | green) | ((flags & BUMP) == 0 ? 0 : blue);
        return new BitMaskEncoding(bits / 8, red, green, blue, alpha, signedBits).simplest();
    }
}
