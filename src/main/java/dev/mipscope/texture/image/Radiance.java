package dev.mipscope.texture.image;

import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.FloatEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the size of a Radiance HDR image, and checks that the file is not truncated. */
final class Radiance {
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final Pattern SIZE = Pattern.compile("([-+][XY]) (\\d{1,10}) +([-+][XY]) (\\d{1,10}) *\\n");
    private static final int MIN_RUN_LENGTH_WIDTH = 8;

    /** A count above this starts a run of one value, and any other count starts that many literal values. */
    private static final int RUN = 128;

    private Radiance() {}

    static Image read(ImageBytes image) throws ImageException {
        String header = StandardCharsets.ISO_8859_1
                .decode(image.peek(0, MAX_HEADER_BYTES, ByteOrder.BIG_ENDIAN))
                .toString();
        int end = header.indexOf("\n\n");
        Matcher size = SIZE.matcher(header);
        if (end < 0 || !size.region(end + 2, header.length()).lookingAt()) {
            throw ImageKind.HDR.damaged("no size follows its header");
        }
        if (header.lastIndexOf("FORMAT=32-bit_rle_xyze", end) >= 0) {
            throw ImageException.unsupported("an HDR in XYZ colours");
        }
        if (!size.group(1).equals("-Y") || !size.group(3).equals("+X")) {
            throw ImageException.unsupported("an HDR that is stored mirrored or turned");
        }
        int start = size.end();
        ByteBuffer firstRow = image.peek(start, 4, ByteOrder.BIG_ENDIAN);
        boolean hasRuns = Long.parseLong(size.group(4)) >= MIN_RUN_LENGTH_WIDTH
                && firstRow.limit() == 4
                && firstRow.getShort(0) == 0x0202
                && firstRow.get(2) >= 0;
        return Image.picture(
                TextureFormat.RGBA16F, Long.parseLong(size.group(4)), Long.parseLong(size.group(2)), image, levels -> {
                    MipLevelData top = levels.get(0);
                    if (hasRuns) {
                        Stb.decode(ImageKind.HDR, image, file -> checkRows(file, start, top), top);
                    } else {
                        decodePlain(image, start, top);
                    }
                });
    }

    /** Decodes a file that is not run-length encoded, because LWJGL's stb_image leaves every second row empty. */
    private static void decodePlain(ImageBytes image, int start, MipLevelData level) throws ImageException {
        image.require(start + 4L * level.texelCount(), ImageKind.HDR);
        image.load(start, 4 * level.texelCount(), stored -> FloatEncoding.RGB8_E8.decode(stored, level));
    }

    private static void checkRows(ByteBuffer file, int start, MipLevelData level) throws ImageException {
        file.order(ByteOrder.BIG_ENDIAN);
        long offset = start;
        for (int y = 0; y < level.height(); y++) {
            if (file.limit() - offset >= 4 && file.getInt((int) offset) != (0x02020000 | level.width())) {
                throw ImageKind.HDR.damaged("row " + y + " does not begin with its width");
            }
            offset += 4;
            for (int missing = 4 * level.width(); missing > 0; ) {
                if (offset >= file.limit()) {
                    throw truncated();
                }
                int count = Byte.toUnsignedInt(file.get((int) offset));
                offset += count > RUN ? 2 : 1 + count;
                missing -= count > RUN ? count - RUN : count;
            }
        }
        if (offset > file.limit()) {
            throw truncated();
        }
    }

    private static ImageException truncated() {
        return ImageException.truncated("the HDR stops before its last row");
    }
}
