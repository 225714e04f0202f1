package dev.mipscope.diagnostics.analysis;

import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.texture.MipChain;

/**
 * A texture's state at one point of a trace, as {@link Playback} sets it. A texture that is removed and comes back
 * under its name keeps its instance. {@link SurveyCutSearch} also makes one for each texture of a survey.
 */
public final class TracedTexture {
    /** The texture's number in order of arrival, from 0. Unlike an id, it is never reused. */
    final int index;

    /** The entry that last added the texture to the trace. */
    TraceEntry.TextureAdded source;

    TextureRules rules;
    int tailMips;
    int residentMips;
    FadeClock.Fade fade = FadeClock.Fade.NONE;

    /** The stream type, wanted mips and target mips are those of the latest plan. */
    StreamType type = StreamType.NONE;

    int wantedMips;
    int targetMips;

    /** The most mips that the texture wanted in any plan so far. */
    int mostWantedMips;

    /** The most mips that the distance estimate called for in any plan so far, whatever the allowed range. */
    int mostEstimatedMips;

    /** The mips that the present picture reads, whatever the allowed range, or 0 if the texture is not in it. */
    int neededMips;

    TracedTexture(int index, TraceEntry.TextureAdded source) {
        this.index = index;
        this.source = source;
        // These rules are a placeholder until the texture's real ones are set.
        this.rules = new TextureRules(source.chain(), 1, 1, false, false, Force.NONE, 1, 1);
    }

    public String name() {
        return source.name();
    }

    public MipChain chain() {
        return rules.chain();
    }

    long residentBytes() {
        return rules.costBytes(tailMips, residentMips);
    }

    /**
     * Returns the pool bytes that a number of mips take. If they are fewer than the tail, the tail shrinks to match.
     */
    long poolBytes(int mips) {
        int held = Math.min(mips, chain().mipCount());
        return rules.costBytes(Math.min(rules.fullTailMips(), held), held);
    }

    /** Returns the size of the largest level in a number of mips, as in {@code 512 × 256}. */
    public String size(int mips) {
        int level = Math.max(0, chain().mipCount() - mips);
        return mips <= 0 ? "nothing" : chain().levelWidth(level) + " × " + chain().levelHeight(level);
    }
}
