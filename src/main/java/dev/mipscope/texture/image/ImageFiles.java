package dev.mipscope.texture.image;

import java.util.List;

/** The supported kinds of image file, by extension and as a phrase for messages. */
public final class ImageFiles {
    public static final List<String> EXTENSIONS =
            List.of("png", "jpg", "jpeg", "dds", "ktx", "ktx2", "webp", "tga", "hdr", "bmp", "gif", "tif", "tiff");

    public static final String KINDS = "PNG, JPEG, DDS, KTX, WebP, TGA, HDR, BMP, GIF or TIFF";

    private ImageFiles() {}
}
