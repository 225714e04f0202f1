package dev.mipscope.texture.image;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.texel.ImageException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** The kinds of image file that can be read, told apart by their first bytes. */
public enum ImageKind {
    PNG("PNG", "\\x89PNG"),
    JPEG("JPEG", "\\xFF\\xD8\\xFF"),
    DDS("DDS", "DDS "),
    KTX_1("KTX", "\\xABKTX 11"),
    KTX_2("KTX 2", "\\xABKTX 20"),
    WEBP("WebP", "RIFF....WEBP"),
    HDR("HDR", "#\\?(RADIANCE|RGBE)\\n"),
    BMP("BMP", "BM.{12}[\\x0C-\\x7C]\\x00{3}"),
    GIF("GIF", "GIF8[79]a"),
    TIFF("TIFF", "II\\*\\x00|MM\\x00\\*"),
    /** TGA has no signature, so the pattern matches a valid palette flag, image type and bit depth. */
    TGA("TGA", ".(\\x01[\\x01\\x09]|[\\x00\\x01][\\x02\\x03\\x0A\\x0B]).{13}[\\x08\\x0F\\x10\\x18\\x20]");

    public static final List<String> EXTENSIONS =
            List.of("png", "jpg", "jpeg", "dds", "ktx", "ktx2", "webp", "tga", "hdr", "bmp", "gif", "tif", "tiff");

    /** The kinds, as a phrase for messages. */
    public static final String NAMES = "PNG, JPEG, DDS, KTX, WebP, TGA, HDR, BMP, GIF or TIFF";

    /** A kind of image that is recognised only so that the error can name it. */
    private record UnsupportedKind(String name, Pattern start) {
        UnsupportedKind(String name, String start) {
            this(name, Pattern.compile(start, Pattern.DOTALL));
        }
    }

    private static final List<UnsupportedKind> UNSUPPORTED = List.of(
            new UnsupportedKind("AVIF or HEIF", "....ftyp"),
            new UnsupportedKind("JPEG XL", "\\xFF\\x0A|....JXL "),
            new UnsupportedKind("Photoshop", "8BPS"),
            new UnsupportedKind("OpenEXR", "v/1\\x01"),
            new UnsupportedKind("PVR", "PVR\\x03"),
            new UnsupportedKind("bare ASTC", "\\x13\\xAB\\xA1\\x5C"),
            new UnsupportedKind("bare Basis", "sB.\\x00"));

    private final String title;
    private final Pattern start;

    ImageKind(String title, String start) {
        this.title = title;
        this.start = Pattern.compile(start, Pattern.DOTALL);
    }

    static ImageKind of(ImageBytes image) throws ImageException {
        String start = StandardCharsets.ISO_8859_1
                .decode(image.peek(0, 32, ByteOrder.BIG_ENDIAN))
                .toString();
        for (ImageKind kind : values()) {
            if (kind.start.matcher(start).lookingAt()) {
                return kind;
            }
        }
        for (UnsupportedKind other : UNSUPPORTED) {
            if (other.start().matcher(start).lookingAt()) {
                throw new ImageException("the " + other.name() + " format is not supported; use " + NAMES);
            }
        }
        if (start.startsWith("version https://git-lfs")) {
            throw new ImageException("it is not an image but a Git LFS pointer; run git lfs pull");
        }
        throw new ImageException(
                start.isEmpty() ? "it is empty, not an image" : "it is not an image of a known kind (" + NAMES + ")");
    }

    Image read(ImageBytes file, TextureKind use) throws ImageException {
        return switch (this) {
            case PNG -> Png.read(file);
            case JPEG -> Jpeg.read(file);
            case DDS -> Dds.read(file, use);
            case KTX_1 -> Ktx1.read(file, use);
            case KTX_2 -> Ktx2.read(file, use);
            case HDR -> Radiance.read(file);
            case TGA -> Tga.read(file);
            case WEBP, BMP, GIF, TIFF -> ImageIoDecoder.read(this, file);
        };
    }

    ImageException damaged(String detail) {
        return new ImageException("the " + title + " is damaged: " + detail);
    }

    @Override
    public String toString() {
        return title;
    }
}
