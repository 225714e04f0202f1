package dev.mipscope.streaming.status;

import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.texture.MipChain;

/**
 * What the pixels of a picture read of one texture.
 *
 * @param blurryPixels those that would read an allowed mip that is not resident and faded in
 * @param cappedPixels those that would read a mip that the settings do not allow
 * @param finestLod the level of detail of the pixel that needs the most, as in {@link Measurement}
 */
public record PixelUse(long pixels, long blurryPixels, long cappedPixels, int finestLod) {
    /** What that pixel needs, whatever the allowed range. */
    public int mips(MipChain chain) {
        return Measurement.mipsFor(chain.mipCount(), finestLod);
    }

    /** Texels of a chain's largest resident mip for each pixel there, along one axis. Below 1 it is magnified. */
    public double texelsPerPixel(MipChain chain, int residentMips) {
        return Math.pow(2, (double) finestLod / Measurement.STEPS_PER_LEVEL - (chain.mipCount() - residentMips));
    }

    public PixelUse plus(PixelUse other) {
        return new PixelUse(
                pixels + other.pixels,
                blurryPixels + other.blurryPixels,
                cappedPixels + other.cappedPixels,
                Math.min(finestLod, other.finestLod));
    }
}
