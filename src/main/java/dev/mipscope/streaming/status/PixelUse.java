package dev.mipscope.streaming.status;

import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.texture.MipChain;

/**
 * What the pixels of a picture read of one texture.
 *
 * @param blurryPixels the pixels that would read an allowed mip that is not resident and faded in
 * @param cappedPixels the pixels that would read a mip that the settings do not allow
 * @param finestLod the level of detail of the pixel that needs the most, as in {@link Measurement}
 */
public record PixelUse(long pixels, long blurryPixels, long cappedPixels, int finestLod) {
    /** Returns the most mips that any pixel needs, whatever the allowed range. */
    public int mips(MipChain chain) {
        return Measurement.mipsFor(chain.mipCount(), finestLod);
    }

    /**
     * Returns the texels of the largest resident mip per pixel, along one axis, at the pixel that needs the most. Below
     * 1 the texture is magnified.
     */
    public double texelsPerPixel(MipChain chain, int residentMips) {
        return Math.pow(2, (double) finestLod / Measurement.QUARTERS_PER_LEVEL - (chain.mipCount() - residentMips));
    }

    public PixelUse plus(PixelUse other) {
        return new PixelUse(
                pixels + other.pixels,
                blurryPixels + other.blurryPixels,
                cappedPixels + other.cappedPixels,
                Math.min(finestLod, other.finestLod));
    }
}
