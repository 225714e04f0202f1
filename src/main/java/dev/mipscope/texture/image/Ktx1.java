package dev.mipscope.texture.image;

import static dev.mipscope.texture.Layers.CUBE_FACES;
import static dev.mipscope.texture.image.ImageBytes.unsigned;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.image.codes.Ktx1Formats;
import dev.mipscope.texture.texel.ImageException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads the header of a KTX 1, in either byte order, and finds its levels. */
final class Ktx1 {
    private static final int HEADER_BYTES = 64;

    // The byte offsets of the header's fields.
    private static final int BYTE_ORDER = 12;
    private static final int TYPE = 16;
    private static final int TYPE_BYTES = 20;
    private static final int FORMAT = 24;
    private static final int INTERNAL_FORMAT = 28;
    private static final int WIDTH = 36;
    private static final int HEIGHT = 40;
    private static final int DEPTH = 44;
    private static final int LAYER_COUNT = 48;
    private static final int FACE_COUNT = 52;
    private static final int MIP_COUNT = 56;
    private static final int KEY_BYTES = 60;

    private Ktx1() {}

    static Image read(ImageBytes image, TextureKind use) throws ImageException {
        ByteBuffer header = image.header(ImageKind.KTX_1, HEADER_BYTES);
        if (header.getInt(BYTE_ORDER) != 0x04030201
                && header.order(ByteOrder.BIG_ENDIAN).getInt(BYTE_ORDER) != 0x04030201) {
            throw ImageKind.KTX_1.damaged("it states no byte order");
        }
        if (unsigned(header, DEPTH) > 1) {
            throw ImageException.unsupported("a KTX volume");
        }
        ContainerImageBuilder ktx = new ContainerImageBuilder(
                image,
                ImageKind.KTX_1,
                unsigned(header, WIDTH),
                Math.max(1, unsigned(header, HEIGHT)),
                header.getInt(TYPE) == 0 || header.getInt(FORMAT) == 0
                        ? Ktx1Formats.compressed(header.getInt(INTERNAL_FORMAT))
                        : Ktx1Formats.uncompressed(header.getInt(FORMAT), header.getInt(TYPE)),
                use);
        boolean isCube = header.getInt(FACE_COUNT) == CUBE_FACES;
        // Some writers give a lone picture or cube one element, where the format asks for 0.
        long elements = unsigned(header, LAYER_COUNT);
        ktx.setLayers(elements > 1 ? elements : 0, isCube ? CUBE_FACES : 1);
        long offset = HEADER_BYTES + unsigned(header, KEY_BYTES);
        image.require(offset + 4, ImageKind.KTX_1);
        // Rows are padded to four bytes, but early writers packed them. The first level's size shows which.
        long packedBytes = ktx.storedBytes(0);
        ktx.padRowsTo(4);
        long firstBytes = unsigned(image.peek(offset, 4, header.order()), 0);
        if ((firstBytes == packedBytes || firstBytes == packedBytes * ktx.layerCount())
                && firstBytes != ktx.storedBytes(0)) {
            ktx.padRowsTo(1);
        }
        if (header.order().equals(ByteOrder.BIG_ENDIAN) && header.getInt(FORMAT) != 0 && header.getInt(TYPE) != 0) {
            ktx.swapWordsOf(header.getInt(TYPE_BYTES));
        }
        if (Ktx1Formats.dropsAlpha(header.getInt(FORMAT), header.getInt(INTERNAL_FORMAT))) {
            ktx.ignoreAlpha();
        }

        ktx.correct(KtxKeys.read(image, HEADER_BYTES, unsigned(header, KEY_BYTES), header.order()));

        List<Long> offsets = new ArrayList<>();
        for (int level = 0; level < ktx.mipCount(header.getInt(MIP_COUNT)); level++) {
            image.require(offset + 4, ImageKind.KTX_1);
            long statedBytes = unsigned(image.peek(offset, 4, header.order()), 0);
            // The size is one face's in a cube map and otherwise the whole level's, but writers mix the two up.
            long neededBytes = ktx.storedBytes(level) * ktx.layerCount();
            boolean isOfOneFace = isCube && elements <= 1 && statedBytes < neededBytes;
            if (statedBytes < (isOfOneFace ? ktx.storedBytes(level) : neededBytes)) {
                throw ImageKind.KTX_1.damaged("level " + level + " has " + statedBytes + " of its "
                        + (isOfOneFace ? ktx.storedBytes(level) : neededBytes) + " bytes");
            }
            long paddedBytes = (statedBytes + 3) & ~3L;
            for (int layer = 0; layer < ktx.layerCount(); layer++) {
                offsets.add(offset + 4 + layer * (isOfOneFace ? paddedBytes : ktx.storedBytes(level)));
            }
            offset += 4 + paddedBytes * (isOfOneFace ? CUBE_FACES : 1);
        }
        return ktx.withLevelsAt(offsets);
    }
}
