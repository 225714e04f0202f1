package dev.mipscope.texture.cook;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.base.EnumWords;
import dev.mipscope.base.Scalars;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.TextureFormat;
import java.util.Optional;

/**
 * An image to be cooked, and how its texture will be used.
 *
 * @param alphaCutoff for masked colour and opacity, the least alpha that is drawn, from 0 to 1; otherwise unused
 * @param compression empty to follow the {@code Compression} setting
 * @param flipped whether the image's bottom row is to come first
 * @param srgb whether the GPU is to decode sRGB; empty to let the kind decide
 */
public record CookRequest(
        ImageSource source,
        TextureKind kind,
        float alphaCutoff,
        Optional<Compression> compression,
        boolean flipped,
        Optional<Boolean> srgb) {

    /** Names the kind and its cutoff, such as {@code masked_color128}. Packs store this name. */
    public String use() {
        boolean hasCutoff = kind == TextureKind.MASKED_COLOR || kind == TextureKind.OPACITY;
        return EnumWords.of(kind) + (hasCutoff ? cutoff() : "");
    }

    /** Returns the least alpha, out of 255, that passes the cutoff. */
    int cutoff() {
        // The epsilon keeps a cutoff such as 0.2, which is 51 of 255, from rounding up to 52.
        return (int) Scalars.clamp(Math.ceil(alphaCutoff * 255.0 - 1e-3), 0, 256);
    }

    /**
     * Returns whether the texels are sRGB colours when they are stored in a format. The request decides that; the
     * file's header does not.
     */
    public boolean isSrgb(TextureFormat format) {
        boolean isColor = kind == TextureKind.COLOR
                || kind == TextureKind.BLENDED_COLOR
                || kind == TextureKind.MASKED_COLOR
                || kind == TextureKind.PACKED_COLOR;
        return srgb.orElse(isColor) && !format.isSigned() && format.decoded() == TextureFormat.RGBA8;
    }
}
