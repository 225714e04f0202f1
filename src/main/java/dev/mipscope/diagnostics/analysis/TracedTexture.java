package dev.mipscope.diagnostics.analysis;

import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.texture.MipChain;

/** A texture at one point of a trace. One that goes and comes back under its name is the same. {@link Playback} sets it. */
public final class TracedTexture {
    /** Counts from 0 in order of arrival; unlike an id, it is never used again. */
    final int index;

    TraceEntry.TextureAdded source;
    TextureRules rules;
    int tailMips;
    int residentMips;
    FadeClock.Fade fade = FadeClock.Fade.NONE;

    /** As of the latest plan. */
    StreamType type = StreamType.NONE;

    int wantedMips;
    int targetMips;

    /** In any plan so far. */
    int mostWantedMips;

    /** What distance alone called for in any plan so far, whatever the allowed range. */
    int mostEstimatedMips;

    /** What the present picture reads, whatever the allowed range; 0 if it is not in it. */
    int neededMips;

    TracedTexture(int index, TraceEntry.TextureAdded source) {
        this.index = index;
        this.source = source;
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

    /** The largest of that many mips, as in {@code 512 × 256}. */
    public String size(int mips) {
        int level = Math.max(0, chain().mipCount() - mips);
        return mips <= 0 ? "nothing" : chain().levelWidth(level) + " × " + chain().levelHeight(level);
    }
}
