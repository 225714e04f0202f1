package dev.mipscope.texture.texel;

import java.io.IOException;

/** A fault in the image itself, not in the cache. The message gives the cause without the file's name. */
public final class ImageException extends IOException {
    public ImageException(String cause) {
        super(cause);
    }

    public static ImageException truncated(String detail) {
        return new ImageException("the image is truncated: " + detail);
    }

    public static ImageException unsupported(String kind) {
        return new ImageException(kind + " is not supported");
    }
}
