package dev.mipscope.streaming.policy;

import dev.mipscope.base.Scalars;
import dev.mipscope.texture.MipChain;

/**
 * The mips that the settings allow a texture.
 *
 * @param fullTailMips the mips of its tail, which are never streamed out
 * @param cap the setting that keeps {@code allowedMips} below the mip count, or {@link Limit#NONE}
 */
public record MipRange(int fullTailMips, int allowedMips, Limit cap) {

    /**
     * The settings that go into a range.
     *
     * @param lodBias the sum of the global, group and texture biases; below 0 it adds nothing
     * @param numStreamedMips how many of the source's largest mips may stream; negative for all
     */
    record Bounds(
            int lodBias, int minLodSize, int maxLodSize, int maxMipCount, int minResidentMips, int numStreamedMips) {

        Bounds plusBias(int levels) {
            return new Bounds(lodBias + levels, minLodSize, maxLodSize, maxMipCount, minResidentMips, numStreamedMips);
        }
    }

    /**
     * Returns the range without the cinematic mips. Those are the largest mips, kept for cinematics, and are withheld
     * as if LODBias were that much higher.
     */
    static MipRange withoutCinematicMips(MipChain chain, Bounds bounds, int cinematicMips) {
        MipRange whole = of(chain, bounds);
        MipRange less = of(chain, bounds.plusBias(cinematicMips + Math.max(0, -bounds.lodBias())));
        return less.allowedMips < whole.allowedMips
                ? new MipRange(less.fullTailMips, less.allowedMips, Limit.CINEMATIC)
                : whole;
    }

    /**
     * Works out a range. The bias applies first, as far as MinLODSize lets it, then MaxLODSize, and then
     * MaxTextureMipCount. The tail is cut down if it would exceed the allowed mips.
     */
    static MipRange of(MipChain chain, Bounds bounds) {
        int lastLevel = chain.mipCount() - 1;
        int mostBias = chain.mipCount() - chain.fewestMipsWithSide(bounds.minLodSize());
        int level = Scalars.clamp(bounds.lodBias(), 0, mostBias);
        Limit cap = level > 0 ? Limit.LOD_BIAS : Limit.NONE;
        while (level < lastLevel && chain.sideOfSmallest(chain.mipCount() - level) > bounds.maxLodSize()) {
            level++;
            cap = Limit.MAX_LOD_SIZE;
        }
        int allowed = chain.mipCount() - level;
        if (allowed > bounds.maxMipCount()) {
            allowed = bounds.maxMipCount();
            cap = Limit.MAX_TEXTURE_MIP_COUNT;
        }
        int unstreamed = bounds.numStreamedMips() < 0 ? 0 : chain.mipCount() - bounds.numStreamedMips();
        return new MipRange(Math.min(allowed, Math.max(bounds.minResidentMips(), unstreamed)), allowed, cap);
    }
}
