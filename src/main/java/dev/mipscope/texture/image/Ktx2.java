package dev.mipscope.texture.image;

import static dev.mipscope.texture.Layers.CUBE_FACES;
import static dev.mipscope.texture.image.ImageBytes.unsigned;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.image.codes.Ktx2Formats;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.TexelCorrections;
import dev.mipscope.texture.texel.TexelEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads the header of a KTX 2. Every size and offset that libktx would trust is checked here. */
final class Ktx2 {

    // The supercompression schemes. Zstandard is 2.
    private static final int NO_SCHEME = 0;
    private static final int BASIS_LZ = 1;
    private static final int ZLIB = 3;

    /** A byte range that has been checked to lie within the file. */
    record Range(long offsetBytes, long sizeBytes) {
        static Range of(ImageBytes image, long offsetBytes, long sizeBytes) throws ImageException {
            if ((offsetBytes | sizeBytes | (offsetBytes + sizeBytes)) < 0) {
                throw damaged("an offset is beyond any file");
            }
            image.require(offsetBytes + sizeBytes, ImageKind.KTX_2);
            return new Range(offsetBytes, sizeBytes);
        }

        long endBytes() {
            return offsetBytes + sizeBytes;
        }
    }

    private Ktx2() {}

    static Image read(ImageBytes image, TextureKind use) throws ImageException {
        ByteBuffer header = image.header(ImageKind.KTX_2, Ktx2Header.HEADER_BYTES);
        checkShape(header);
        int scheme = header.getInt(Ktx2Header.SCHEME);
        // A Basis Universal file has the format VK_FORMAT_UNDEFINED, which is 0.
        boolean isBasis = header.getInt(Ktx2Header.FORMAT) == 0;
        TexelEncoding encoding = isBasis
                ? new TexelEncoding.AsIs(TextureFormat.RGBA8)
                : Ktx2Formats.of(header.getInt(Ktx2Header.FORMAT));
        Ktx2Descriptor descriptor = Ktx2Descriptor.read(image, rangeOf32Bits(image, header, Ktx2Header.DESCRIPTOR));
        ContainerImageBuilder ktx = new ContainerImageBuilder(
                image,
                ImageKind.KTX_2,
                unsigned(header, Ktx2Header.WIDTH),
                Math.max(1, unsigned(header, Ktx2Header.HEIGHT)),
                encoding,
                use);
        int mipCount = ktx.mipCount(header.getInt(Ktx2Header.MIP_COUNT));
        if (header.getInt(Ktx2Header.MIP_COUNT) != 0 && header.getInt(Ktx2Header.MIP_COUNT) != mipCount) {
            throw damaged("it has more levels than its size allows");
        }
        ktx.setLayers(unsigned(header, Ktx2Header.LAYER_COUNT), header.getInt(Ktx2Header.FACE_COUNT));
        Range keys = rangeOf32Bits(image, header, Ktx2Header.KEYS);
        TexelCorrections stated = KtxKeys.read(image, keys.offsetBytes(), keys.sizeBytes(), ByteOrder.LITTLE_ENDIAN);

        ktx.correct(stated.withSwizzle(stated.isSwizzled() ? stated.swizzle() : descriptor.impliedSwizzle())
                .withPremultiplied(descriptor.isPremultiplied()));

        int imageCount = ktx.layerCount();
        BlockShape block = isBasis ? descriptor.basisBlock(scheme == BASIS_LZ) : encoding.block();
        Range index = Range.of(image, Ktx2Header.HEADER_BYTES, (long) Ktx2Header.LEVEL_ENTRY_BYTES * mipCount);
        ByteBuffer entries = image.peek(Ktx2Header.HEADER_BYTES, (int) index.sizeBytes(), ByteOrder.LITTLE_ENDIAN);
        List<Range> levels = new ArrayList<>();
        long unpackedBytes = 0;
        for (int level = 0; level < mipCount; level++) {
            Range stored = Range.of(image, entries.getLong(), entries.getLong());
            long inflatedBytes = entries.getLong();
            long neededBytes = imageCount * ktx.storedBytes(level, block);
            if (scheme != BASIS_LZ && neededBytes != (scheme == NO_SCHEME ? stored.sizeBytes() : inflatedBytes)) {
                throw damaged("level " + level + " does not have the " + neededBytes + " bytes that its size needs");
            }
            levels.add(stored);
            unpackedBytes += imageCount * ktx.storedBytes(level);
        }
        if (scheme == NO_SCHEME && !isBasis) {
            return ktx.withLevelsAt(layerOffsets(ktx, levels));
        }
        Range codebooks =
                Range.of(image, header.getLong(Ktx2Header.CODEBOOKS), header.getLong(Ktx2Header.CODEBOOKS + 8));
        checkOrder(levels, Math.max(index.endBytes(), codebooks.endBytes()));
        if (scheme == BASIS_LZ) {
            BasisCodebooks.check(image, codebooks, levels, imageCount, descriptor.sampleCount() == 2);
        }
        return ktx.supercompressed(descriptor, mipCount, isBasis, unpackedBytes);
    }

    static ImageException damaged(String detail) {
        return ImageKind.KTX_2.damaged(detail);
    }

    private static List<Long> layerOffsets(ContainerImageBuilder ktx, List<Range> levels) {
        List<Long> offsets = new ArrayList<>();
        for (int level = 0; level < levels.size(); level++) {
            for (int layer = 0; layer < ktx.layerCount(); layer++) {
                offsets.add(levels.get(level).offsetBytes() + layer * ktx.storedBytes(level));
            }
        }
        return offsets;
    }

    private static void checkShape(ByteBuffer header) throws ImageException {
        if (unsigned(header, Ktx2Header.DEPTH) > 1) {
            throw ImageException.unsupported("a KTX 2 volume");
        }
        if (header.getInt(Ktx2Header.FACE_COUNT) != 1 && header.getInt(Ktx2Header.FACE_COUNT) != CUBE_FACES) {
            throw damaged("it has " + unsigned(header, Ktx2Header.FACE_COUNT) + " faces");
        }
        long scheme = unsigned(header, Ktx2Header.SCHEME);
        if (scheme > ZLIB || (scheme == BASIS_LZ && header.getInt(Ktx2Header.FORMAT) != 0)) {
            throw ImageException.unsupported("a KTX 2 with supercompression scheme " + scheme);
        }
    }

    /** Requires levels to be stored smallest first without overlap, because libktx reads them all as one block. */
    private static void checkOrder(List<Range> levels, long startBytes) throws ImageException {
        long endBytes = startBytes;
        for (int level = levels.size() - 1; level >= 0; level--) {
            if (levels.get(level).offsetBytes() < endBytes || levels.get(level).sizeBytes() == 0) {
                throw damaged("level " + level + " is out of place");
            }
            endBytes = levels.get(level).endBytes();
        }
    }

    private static Range rangeOf32Bits(ImageBytes image, ByteBuffer header, int offset) throws ImageException {
        return Range.of(image, unsigned(header, offset), unsigned(header, offset + 4));
    }
}
