package dev.mipscope.texture;

/** What an image's channels mean, which decides how its mips are filtered and compressed. */
public enum TextureRole {
    /** sRGB colour whose alpha is unused. */
    COLOR,
    /** sRGB colour whose alpha is blended. */
    BLENDED_COLOR,
    /** sRGB colour whose alpha is tested against a cutoff. */
    MASKED_COLOR,
    /** A tangent-space normal, of which X and Y are kept. */
    NORMAL,
    /** Linear values in red, green and blue. */
    DATA,
    /** One linear value, in red. */
    SCALAR;

    /** Returns whether a texture of this role and format is sampled as sRGB. The file's header has no say. */
    boolean isSrgb(TextureFormat format) {
        boolean isColor = this == COLOR || this == BLENDED_COLOR || this == MASKED_COLOR;
        return switch (format) {
            case BC1, BC2, BC3, BC7, RGBA8 -> isColor;
            case BC4, BC4_SIGNED, BC5, BC5_SIGNED, BC6H, BC6H_SIGNED, RGBA16F -> false;
        };
    }
}
