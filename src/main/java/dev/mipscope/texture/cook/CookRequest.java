package dev.mipscope.texture.cook;

import dev.mipscope.api.TextureKind;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.TextureFormat;

/**
 * An image and its use.
 *
 * @param alphaCutoff for {@link TextureKind#MASKED_COLOR}, the least alpha that is drawn; otherwise unused
 */
public record CookRequest(ImageSource source, TextureKind kind, float alphaCutoff) {

    /** Returns whether the image is sampled as sRGB in a format. The kind decides that; the file's header does not. */
    boolean isSrgb(TextureFormat format) {
        boolean isColor =
                kind == TextureKind.COLOR || kind == TextureKind.BLENDED_COLOR || kind == TextureKind.MASKED_COLOR;
        return switch (format) {
            case BC1, BC2, BC3, BC7, RGBA8 -> isColor;
            case BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, RGBA16F -> false;
        };
    }
}
