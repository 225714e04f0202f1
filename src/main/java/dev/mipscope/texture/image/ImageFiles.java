package dev.mipscope.texture.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** The supported image file types, and the EXIF orientation of photographs. Any thread may call it. */
public final class ImageFiles {
    public static final List<String> EXTENSIONS =
            List.of("png", "jpg", "jpeg", "dds", "ktx", "ktx2", "webp", "tga", "hdr", "bmp", "gif", "tif", "tiff");

    public static final String KINDS = "PNG, JPEG, DDS, KTX, WebP, TGA, HDR, BMP, GIF or TIFF";

    private static final int AS_STORED = 1;

    private ImageFiles() {}

    /** Returns a JPEG's EXIF orientation, from 1 to 8. Any other or unreadable file gives 1, which means upright. */
    public static int orientation(Path file) {
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            for (JPEGSegment segment : JPEGSegmentUtil.readSegments(in, JPEG.APP1, "Exif")) {
                byte[] exif = segment.data().readAllBytes();
                // The EXIF data starts with one byte of padding.
                Entry entry = new TIFFReader()
                        .read(new ByteArrayImageInputStream(exif, 1, exif.length - 1))
                        .getEntryById(TIFF.TAG_ORIENTATION);
                if (entry != null && entry.getValue() instanceof Integer value && value >= 1 && value <= 8) {
                    return value;
                }
            }
            return AS_STORED;
        } catch (IOException | RuntimeException e) {
            // A damaged image is reported by its decoder.
            return AS_STORED;
        }
    }
}
