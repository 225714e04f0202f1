package dev.mipscope.texture.image;

import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.ImageException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads a JPEG's size, and checks that the file is not truncated. */
final class Jpeg {
    private static final int BASELINE = 0xC0;
    private static final int PROGRESSIVE = 0xC2;
    private static final int HUFFMAN_TABLES = 0xC4;
    private static final int LAST_FRAME_KIND = 0xCF;
    private static final int START_OF_SCAN = 0xDA;
    private static final short END_OF_IMAGE = (short) 0xFFD9;
    private static final int MAX_SEGMENTS = 1 << 16;

    private Jpeg() {}

    static Image read(ImageBytes image) throws ImageException {
        int width = 0;
        int height = 0;
        long offset = 2;
        for (int count = 0; count < MAX_SEGMENTS; count++) {
            ByteBuffer segment = image.peek(offset, 9, ByteOrder.BIG_ENDIAN);
            if (segment.limit() < 9) {
                throw ImageException.truncated("the JPEG stops inside its header");
            }
            int marker = Byte.toUnsignedInt(segment.get(1));
            if (segment.get(0) != (byte) 0xFF || marker == 0xFF) {
                // Some encoders pad between segments.
                offset++;
                continue;
            }
            if (marker == START_OF_SCAN) {
                long scanOffset = offset;
                return Image.picture(
                        TextureFormat.RGBA8,
                        width,
                        height,
                        image,
                        levels -> Stb.decode(ImageKind.JPEG, image, file -> checkEnd(file, scanOffset), levels.get(0)));
            }
            if (marker >= BASELINE && marker <= LAST_FRAME_KIND && marker != HUFFMAN_TABLES) {
                if (marker > PROGRESSIVE || segment.get(4) != 8) {
                    throw ImageException.unsupported("a lossless, arithmetic-coded or 12-bit JPEG");
                }
                height = segment.getChar(5);
                width = segment.getChar(7);
                ImageLimits.checkSides(width, height);
            }
            offset += 2L + segment.getChar(2);
        }
        throw ImageKind.JPEG.damaged("no picture follows its header");
    }

    /** Looks for the end marker only in the scans, because a thumbnail in the header has one of its own. */
    private static void checkEnd(ByteBuffer file, long scanOffset) throws ImageException {
        file.order(ByteOrder.BIG_ENDIAN);
        for (int offset = file.limit() - 2; offset > scanOffset; offset--) {
            if (file.getShort(offset) == END_OF_IMAGE) {
                return;
            }
        }
        throw ImageException.truncated("the JPEG stops before its end marker");
    }
}
