package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.texture.MipChain;
import java.util.Arrays;

/** {@link TextureRules} with their sizes precomputed. Textures with equal rules share one. Immutable. */
final class RuleTable {
    private static final int MOST_MIPS = MipChain.fullMipCount(MipChain.MAX_SIDE, 1);

    /** Keeps a distance that lies exactly on a mip boundary on the same side of it, whatever the rounding. */
    private static final double BOUNDARY_SLACK = 1 + 1e-5;

    final TextureRules rules;
    final int mipCount;
    final int fullTailMips;
    final int allowedMips;
    final double sideTexels;
    private final long[] chainBytes = new long[MOST_MIPS + 1];

    RuleTable(TextureRules rules) {
        this.rules = rules;
        mipCount = rules.chain().mipCount();
        fullTailMips = rules.fullTailMips();
        allowedMips = rules.allowedMips();
        sideTexels = rules.sideTexels();
        Arrays.setAll(chainBytes, rules.chain()::bytesOfSmallest);
    }

    boolean streams() {
        return rules.streams();
    }

    Force force() {
        return rules.force();
    }

    int clamp(int mips) {
        return Scalars.clamp(mips, fullTailMips, allowedMips);
    }

    /** Returns the mips that a read at a measured level of detail needs, clamped to the allowed range. */
    int mipsForLod(int lod) {
        return clamp(Measurement.mipsFor(mipCount, lod));
    }

    /** Returns the mip count whose largest level is floor(log2(side / texels)), clamped to the chain. */
    int mipsForTexels(float texels) {
        int largestLevel = Math.getExponent(sideTexels * BOUNDARY_SLACK / texels);
        return mipCount - Scalars.clamp(largestLevel, 0, mipCount - 1);
    }

    long chainBytes(int mips) {
        return chainBytes[mips];
    }

    /** Returns {@link TextureRules#costBytes(int)} from the precomputed sizes. */
    long costBytes(int mips) {
        return chainBytes[fullTailMips] + (mips > fullTailMips ? chainBytes[mips] : 0);
    }

    /** Returns the extra pool bytes of growing from one mip count, at or above the tail's, to a larger one. */
    long growthBytes(int fromMips, int toMips) {
        return costBytes(toMips) - costBytes(fromMips);
    }
}
