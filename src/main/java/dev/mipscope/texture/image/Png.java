package dev.mipscope.texture.image;

import static dev.mipscope.texture.image.ImageBytes.unsigned;

import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.ImageException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Reads a PNG's size, and checks that the file is not truncated and that its critical chunks pass their CRC. */
final class Png {
    private static final int SIGNATURE_BYTES = 8;
    private static final int IHDR = 0x49484452;
    private static final int IEND = 0x49454E44;
    private static final int ANCILLARY_BIT = 0x20000000;
    /** The size of a chunk's length, type and checksum fields. */
    private static final int CHUNK_OVERHEAD_BYTES = 12;

    private Png() {}

    static Image read(ImageBytes image) throws ImageException {
        ByteBuffer header = image.header(ImageKind.PNG, SIGNATURE_BYTES + 16)
                .slice(SIGNATURE_BYTES, 16)
                .order(ByteOrder.BIG_ENDIAN);
        if (header.getInt(4) != IHDR) {
            throw ImageKind.PNG.damaged("it does not begin with its header");
        }
        return Image.picture(
                TextureFormat.RGBA8,
                unsigned(header, 8),
                unsigned(header, 12),
                image,
                levels -> Stb.decode(ImageKind.PNG, image, Png::checkChunks, levels.get(0)));
    }

    private static void checkChunks(ByteBuffer file) throws ImageException {
        file.order(ByteOrder.BIG_ENDIAN);
        int offset = SIGNATURE_BYTES;
        while (file.limit() - offset >= CHUNK_OVERHEAD_BYTES) {
            int length = file.getInt(offset);
            int type = file.getInt(offset + 4);
            if (type == IEND) {
                return;
            }
            if (length < 0 || length > file.limit() - offset - CHUNK_OVERHEAD_BYTES) {
                break;
            }
            CRC32 checksum = new CRC32();
            checksum.update(file.slice(offset + 4, length + 4));
            if ((type & ANCILLARY_BIT) == 0 && (int) checksum.getValue() != file.getInt(offset + 8 + length)) {
                throw ImageKind.PNG.damaged("the chunk at byte " + offset + " fails its checksum");
            }
            offset += length + CHUNK_OVERHEAD_BYTES;
        }
        throw ImageException.truncated("the PNG stops before its end marker");
    }
}
