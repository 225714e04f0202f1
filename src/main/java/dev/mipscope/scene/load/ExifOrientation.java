package dev.mipscope.scene.load;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.mipscope.api.MeshMaterial.UvTransform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Reads how a photograph must be turned or mirrored to stand upright. */
final class ExifOrientation {
    /** For each EXIF orientation, the transform from the upright picture's UVs to the stored picture's. */
    private static final List<UvTransform> UPRIGHT = List.of(
            UvTransform.NONE,
            new UvTransform(-1, 0, 1, 0, 1, 0),
            new UvTransform(-1, 0, 1, 0, -1, 1),
            new UvTransform(1, 0, 0, 0, -1, 1),
            new UvTransform(0, 1, 0, 1, 0, 0),
            new UvTransform(0, 1, 0, -1, 0, 1),
            new UvTransform(0, -1, 1, -1, 0, 1),
            new UvTransform(0, -1, 1, 1, 0, 0));

    private ExifOrientation() {}

    /** Returns the transform for a JPEG's orientation. Any other or unreadable file gives the identity. */
    static UvTransform of(Path file) {
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            for (JPEGSegment segment : JPEGSegmentUtil.readSegments(in, JPEG.APP1, "Exif")) {
                byte[] exif = segment.data().readAllBytes();
                // The EXIF data starts with one byte of padding.
                Entry entry = new TIFFReader()
                        .read(new ByteArrayImageInputStream(exif, 1, exif.length - 1))
                        .getEntryById(TIFF.TAG_ORIENTATION);
                if (entry != null
                        && entry.getValue() instanceof Integer value
                        && value >= 1
                        && value <= UPRIGHT.size()) {
                    return UPRIGHT.get(value - 1);
                }
            }
        } catch (IOException | RuntimeException e) {
            // A damaged image is reported by its decoder.
        }
        return UvTransform.NONE;
    }
}
