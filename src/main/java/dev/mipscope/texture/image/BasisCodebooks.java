package dev.mipscope.texture.image;

import dev.mipscope.texture.texel.ImageException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Validates the sizes and offsets in the supercompression global data of an ETC1S KTX 2 file. */
final class BasisCodebooks {
    private static final int HEADER_BYTES = 20;
    private static final int IMAGE_BYTES = 20;

    /** The image flag that marks a P-frame of a video. */
    private static final int PREDICTED_FRAME = 2;

    private BasisCodebooks() {}

    /** Checks the global data against the levels. {@code imageCount} is the number of layers times that of faces. */
    static void check(ImageBytes image, Ktx2.Range data, List<Ktx2.Range> levels, int imageCount, boolean hasAlpha)
            throws ImageException {
        int indexBytes = HEADER_BYTES + IMAGE_BYTES * imageCount * levels.size();
        if (data.sizeBytes() < indexBytes) {
            throw Ktx2.damaged("its Basis codebooks are missing");
        }
        ByteBuffer index = image.peek(data.offsetBytes(), indexBytes, ByteOrder.LITTLE_ENDIAN);
        int endpointCount = index.getChar();
        int selectorCount = index.getChar();
        boolean hasEntries = endpointCount > 0 && selectorCount > 0;
        long tablesOffsetBytes = indexBytes + next(index) + next(index);
        long tableBytes = next(index);
        if (!hasEntries || tablesOffsetBytes + tableBytes + next(index) > data.sizeBytes()) {
            throw Ktx2.damaged("its Basis codebooks do not fit their place");
        }
        BasisTables.check(image.peek(
                data.offsetBytes() + tablesOffsetBytes,
                (int) Math.min(tableBytes, BasisTables.MAX_BYTES),
                ByteOrder.LITTLE_ENDIAN));
        for (Ktx2.Range level : levels) {
            for (int i = 0; i < imageCount; i++) {
                if ((index.getInt() & PREDICTED_FRAME) != 0) {
                    throw ImageException.unsupported("a KTX 2 video");
                }
                checkSlice(next(index), next(index), /* exists= */ true, level);
                checkSlice(next(index), next(index), hasAlpha, level);
            }
        }
    }

    private static void checkSlice(long offsetBytes, long sizeBytes, boolean exists, Ktx2.Range level)
            throws ImageException {
        if (offsetBytes + sizeBytes > level.sizeBytes() || exists != (sizeBytes > 0)) {
            throw Ktx2.damaged("a Basis slice does not fit its level");
        }
    }

    private static long next(ByteBuffer index) {
        return Integer.toUnsignedLong(index.getInt());
    }
}
