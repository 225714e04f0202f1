package dev.mipscope.texture.image;

import static dev.mipscope.texture.Layers.CUBE_FACES;
import static dev.mipscope.texture.image.ImageBytes.unsigned;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.image.codes.DdsFormats;
import dev.mipscope.texture.texel.BitMaskEncoding;
import dev.mipscope.texture.texel.GimpEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.PaletteEncoding;
import dev.mipscope.texture.texel.TexelCorrections;
import dev.mipscope.texture.texel.TexelEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the header of a DDS, with or without its DX10 extension. */
final class Dds {
    private static final int LEGACY_BYTES = 128;
    private static final int DX10_BYTES = 148;

    // The byte offsets of the header's fields.
    private static final int HEIGHT = 12;
    private static final int WIDTH = 16;
    private static final int DEPTH = 24;
    private static final int MIP_COUNT = 28;
    private static final int WRITER = 32;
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

    // The bits of the field PIXEL_FLAGS.
    private static final int HAS_ALPHA = 0x1;
    private static final int ONLY_ALPHA = 0x2;
    private static final int HAS_FOUR_CC = 0x4;
    private static final int PALETTE = 0x20;
    private static final int RGB = 0x40;
    private static final int YUV = 0x200;
    private static final int PREMULTIPLIED = 0x8000;
    private static final int LUMINANCE = 0x20000;
    private static final int BUMP_LUMINANCE = 0x40000;
    private static final int BUMP = 0x80000;
    private static final int NORMALS = 0x80000000;
    private static final int LAYOUTS = RGB | LUMINANCE | ONLY_ALPHA | BUMP | BUMP_LUMINANCE | PALETTE;

    // Values of the fields CAPS_2, MISC_FLAGS, DIMENSION and ALPHA_MODE.
    private static final int CAPS_CUBE = 0x200;
    private static final int CAPS_FACES = 0xFC00;
    private static final int CAPS_VOLUME = 0x200000;
    private static final int MISC_CUBE = 0x4;
    private static final int DIMENSION_1D = 2;
    private static final int DIMENSION_3D = 4;
    private static final int ALPHA_MODE_PREMULTIPLIED = 2;
    private static final int ALPHA_MODE_OPAQUE = 3;
    private static final int ALPHA_MODE_CUSTOM = 4;

    private Dds() {}

    static Image read(ImageBytes image, TextureKind use) throws ImageException {
        ByteBuffer header = image.peek(0, DX10_BYTES, ByteOrder.LITTLE_ENDIAN);
        int flags = header.limit() < LEGACY_BYTES ? 0 : header.getInt(PIXEL_FLAGS);
        String fourCc = header.limit() < LEGACY_BYTES ? "" : fourCc(header);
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
        boolean isOneDimensional = isDx10 && header.getInt(DIMENSION) == DIMENSION_1D;
        ContainerImageBuilder dds = new ContainerImageBuilder(
                image,
                ImageKind.DDS,
                unsigned(header, WIDTH),
                isOneDimensional ? 1 : unsigned(header, HEIGHT),
                encoding,
                use);
        describeChannels(dds, header, fourCc, encoding.target());
        // The mip count is read whatever the flags say, because writers disagree on the flag that announces it.
        int mipCount = dds.mipCount(header.getInt(MIP_COUNT));
        describeLayers(dds, header, isDx10, (image.sizeBytes() - dataOffsetBytes) / chainBytes(dds, mipCount));
        // DirectDraw padded rows to four bytes. The header's pitch is often wrong, so the file's size decides.
        dds.padRowsTo(4);
        if (dataOffsetBytes + dds.layerCount() * chainBytes(dds, mipCount) != image.sizeBytes()) {
            dds.padRowsTo(1);
        }
        Image stored = dds.withLevelsAt(offsets(dds, dataOffsetBytes, mipCount, image));
        Optional<GimpEncoding> gimp = GimpEncoding.of(header.slice(WRITER, GimpEncoding.TAG_BYTES));
        return gimp.isPresent() && stored.chain().format() != TextureFormat.RGBA16F
                ? stored.converted(gimp.get()::decode)
                : stored;
    }

    private static long chainBytes(ContainerImageBuilder dds, int mipCount) {
        return IntStream.range(0, mipCount).mapToLong(dds::storedBytes).sum();
    }

    /** Tells the builder the faces and layers. {@code storedChains} is how many whole layers the file has room for. */
    private static void describeLayers(ContainerImageBuilder dds, ByteBuffer header, boolean isDx10, long storedChains)
            throws ImageException {
        long elements = isDx10 ? Math.max(1, unsigned(header, ARRAY_SIZE)) : 1;
        int faces = faceCount(header, isDx10);
        if (storedChains == 1 && elements * faces > 1) {
            dds.remark("the DDS has only one of the " + elements * faces + " faces or layers that its header promises");
            return;
        }
        // Some writers count a cube's faces in the array's size, where Direct3D counts whole cubes.
        if (faces == CUBE_FACES && elements % CUBE_FACES == 0 && storedChains == elements) {
            elements /= CUBE_FACES;
        }
        dds.setLayers(elements > 1 ? elements : 0, faces);
        if (faces > 1 && faces < CUBE_FACES) {
            dds.remark("the cube map has only " + faces + " of its six faces, so they are the layers of an array");
        }
    }

    /** Counts the faces. Direct3D 9 let a cube map leave some out; a cube map that marks no face has all six. */
    private static int faceCount(ByteBuffer header, boolean isDx10) {
        int marked = Integer.bitCount(header.getInt(CAPS_2) & CAPS_FACES);
        boolean isCube =
                (header.getInt(CAPS_2) & CAPS_CUBE) != 0 || (isDx10 && (header.getInt(MISC_FLAGS) & MISC_CUBE) != 0);
        return !isCube ? 1 : isDx10 || marked == 0 ? CUBE_FACES : marked;
    }

    /** Returns the FourCC, or "" if bit masks describe the texels. Old editors set no flag for it, or the wrong one. */
    private static String fourCc(ByteBuffer header) {
        int flags = header.getInt(PIXEL_FLAGS);
        boolean hasMasks = (flags & LAYOUTS) != 0
                && header.getInt(BIT_COUNT) != 0
                && (header.getLong(MASKS) | header.getLong(MASKS + 8)) != 0;
        boolean usesFourCc = (flags & HAS_FOUR_CC) != 0 || (!hasMasks && (flags & (PALETTE | LUMINANCE)) == 0);
        return usesFourCc && header.getInt(FOUR_CC) != 0 ? DdsFormats.fourCcName(header.getInt(FOUR_CC)) : "";
    }

    private static void describeChannels(
            ContainerImageBuilder dds, ByteBuffer header, String fourCc, TextureFormat format) {
        int flags = header.getInt(PIXEL_FLAGS);
        int alphaMode = fourCc.equals("DX10") ? header.getInt(ALPHA_MODE) & 7 : 0;
        boolean isPremultiplied = alphaMode == ALPHA_MODE_PREMULTIPLIED
                || fourCc.equals("DXT2")
                || fourCc.equals("DXT4")
                || (flags & PREMULTIPLIED) != 0;
        // ATI's and NVIDIA's tools put a swizzle's code where DXT5 has no use for a bit count.
        String code = fourCc.equals("DXT5") ? DdsFormats.fourCcName(header.getInt(BIT_COUNT)) : fourCc;
        dds.correct(new TexelCorrections(false, false, DdsFormats.swizzleOf(code), isPremultiplied));
        if ((flags & NORMALS) != 0) {
            dds.markAsNormals();
        }
        // Writers call a file opaque when its alpha is 1 throughout, which is no reason to compress BC3 or BC7 again.
        boolean mayHoldPadding = format == TextureFormat.BC1 || !format.isCompressed();
        if (alphaMode == ALPHA_MODE_CUSTOM || (alphaMode == ALPHA_MODE_OPAQUE && mayHoldPadding)) {
            dds.ignoreAlpha();
        }
    }

    /**
     * Finds the offset of each layer of each level. The file has one layer's whole chain after another.
     *
     * <p>A file of one layer simply has fewer mips if it ends exactly at the end of a level, or if its writer stored less
     * than a block for the mips below 4 x 4. Any other file that is too short is refused later.
     */
    private static List<Long> offsets(ContainerImageBuilder dds, long startBytes, int mipCount, ImageBytes image) {
        long chainBytes = chainBytes(dds, mipCount);
        List<Long> offsets = new ArrayList<>();
        long offset = startBytes;
        for (int level = 0; level < mipCount; level++) {
            boolean isCutShort = offset + dds.storedBytes(level) > image.sizeBytes() && dds.isWithinOneBlock(level);
            if (dds.layerCount() == 1 && level > 0 && (offset == image.sizeBytes() || isCutShort)) {
                dds.remark("the DDS has only " + level + " of the " + mipCount + " mips that its header promises");
                break;
            }
            for (int layer = 0; layer < dds.layerCount(); layer++) {
                offsets.add(offset + layer * chainBytes);
            }
            offset += dds.storedBytes(level);
        }
        return offsets;
    }

    private static TexelEncoding legacyMasks(ByteBuffer header) throws ImageException {
        int flags = header.getInt(PIXEL_FLAGS);
        int bits = header.getInt(BIT_COUNT) == 15 ? 16 : header.getInt(BIT_COUNT);
        if ((flags & YUV) != 0 || bits < 8 || bits > 32 || bits % 8 != 0) {
            throw ImageException.unsupported(
                    "a DDS with pixel flags 0x" + Integer.toHexString(flags) + " and " + bits + " bits a texel");
        }
        long texel = (1L << bits) - 1;
        long red = header.getInt(MASKS) & texel;
        long green = header.getInt(MASKS + 4) & texel;
        long blue = header.getInt(MASKS + 8) & texel;
        boolean mayHaveAlpha = (flags & (HAS_ALPHA | ONLY_ALPHA)) != 0 || (flags & LAYOUTS) == 0;
        long alpha = mayHaveAlpha ? header.getInt(MASKS + 12) & texel : 0;
        if ((red | green | blue) == 0 && (flags & (LUMINANCE | ONLY_ALPHA)) == 0 && bits >= 24) {
            return BitMaskEncoding.of(bits == 24 ? "bgr" : alpha == 0 ? "bgrx" : "bgra", 8);
        }
        // NVIDIA's tools mark grey as RGB with only a red mask.
        if ((flags & LUMINANCE) != 0 || ((green | blue) == 0 && red != 0 && (flags & BUMP) == 0)) {
            // Some writers put the mask outside the texel.
            long grey = red == 0 ? texel & ~alpha : red;
            return new BitMaskEncoding(bits / 8, grey, grey, grey, alpha, 0);
        }
        long signedBits = ((flags & (BUMP | BUMP_LUMINANCE)) == 0 ? 0 : red | green) | ((flags & BUMP) == 0 ? 0 : blue);
        return new BitMaskEncoding(bits / 8, red, green, blue, alpha, signedBits).simplest();
    }
}
