package dev.mipscope.texture;

/**
 * How far a compressed level is from the texels that it was made from, on a scale of 0 to 255.
 *
 * @param rms the root mean square over the channels that are stored, leaving out the colour of transparent texels
 * @param worst the largest error in one channel of any texel that was compared
 * @param isCuredByBc7 whether the error is visible, and a trial showed that BC7 would have no visible error
 */
public record CompressionError(float rms, int worst, boolean isCuredByBc7) {
    public static final CompressionError NONE = new CompressionError(0, 0, false);

    /** Below about this peak signal-to-noise ratio, blocks and false colours are plainly visible. */
    public static final int VISIBLE_BELOW_DB = 30;

    /** Returns the peak signal-to-noise ratio, which is infinite if nothing was lost. */
    public double psnrDb() {
        return 20 * StrictMath.log10(255.0 / rms);
    }

    public boolean isVisible() {
        return psnrDb() < VISIBLE_BELOW_DB;
    }
}
