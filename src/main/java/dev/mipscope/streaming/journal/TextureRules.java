package dev.mipscope.streaming.journal;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.MipChain;

/**
 * The limits and multipliers that the settings give one texture.
 *
 * @param fullTailMips the mip count of its tail, which is never streamed out. A full pool may grant it fewer
 * @param streams false when it counts as a non-streaming texture; its tail then has all the allowed mips
 * @param wantsAll whether it wants every allowed mip wherever the view is, without the raised priority of a forced
 *     texture
 * @param boost the multiplier of its estimate
 * @param measuredBoost the multiplier of its measured demand, which leaves out {@code AnisotropyBoost} because
 *     measuring already accounts for anisotropy
 */
public record TextureRules(
        MipChain chain,
        int fullTailMips,
        int allowedMips,
        boolean streams,
        boolean wantsAll,
        Force force,
        float boost,
        float measuredBoost) {

    public TextureRules {
        if (fullTailMips < 1 || fullTailMips > allowedMips || allowedMips > chain.mipCount()) {
            throw new IllegalArgumentException(
                    "fullTailMips=" + fullTailMips + " allowedMips=" + allowedMips + " " + chain);
        }
    }

    /**
     * Returns the side of a square with mip 0's area, which is what the estimate uses. A texel factor comes from areas,
     * and the longer side would leave a 4:1 texture one mip short.
     */
    public double sideTexels() {
        return Math.sqrt((double) chain.width() * chain.height());
    }

    /** Clamps a mip count to the allowed range. */
    public int clamp(int mips) {
        return Scalars.clamp(mips, fullTailMips, allowedMips);
    }

    /**
     * Returns the finest level of detail at which a pixel is sharp when this many mips are shown. A pixel is sharp if
     * it has every allowed mip that it reads, so a texture that shows all its allowed mips serves every level.
     */
    public int finestSharpLod(int shownMips) {
        return shownMips >= allowedMips ? Integer.MIN_VALUE : finestServedLod(shownMips);
    }

    /**
     * Returns the finest level of detail, in quarters of a level, at which a pixel needs only this many mips, whether
     * or not more are allowed.
     */
    public int finestServedLod(int mips) {
        if (mips <= 0) {
            return Integer.MAX_VALUE;
        }
        return mips >= chain.mipCount()
                ? Integer.MIN_VALUE
                : (chain.mipCount() - mips) * Measurement.QUARTERS_PER_LEVEL;
    }

    /** Returns the pool bytes for a mip count: the tail has its own storage, and anything larger is a second chain. */
    public long costBytes(int tailMips, int mips) {
        return chain.bytesOfSmallest(tailMips) + (mips > tailMips ? chain.bytesOfSmallest(mips) : 0);
    }

    /** Returns the pool bytes for a mip count, with a tail of {@code fullTailMips}. */
    public long costBytes(int mips) {
        return costBytes(fullTailMips, mips);
    }
}
