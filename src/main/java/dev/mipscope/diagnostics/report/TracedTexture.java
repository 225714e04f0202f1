package dev.mipscope.diagnostics.report;

import dev.mipscope.streaming.Fades;
import dev.mipscope.streaming.plan.Force;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.plan.TextureRules;
import dev.mipscope.streaming.trace.Entry;
import dev.mipscope.texture.MipChain;

/** A texture at one point of a trace. One that goes and comes back under its name is the same. {@link Playback} sets it. */
final class TracedTexture {
    /** Counts from 0 in order of arrival; unlike an id, it is never used again. */
    final int index;

    Entry.TextureAdded source;
    TextureRules rules;
    int tailMips;
    int residentMips;
    Fades.Fade fade = Fades.Fade.NONE;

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

    TracedTexture(int index, Entry.TextureAdded source) {
        this.index = index;
        this.source = source;
        this.rules = new TextureRules(source.chain(), 1, 1, false, false, Force.NONE, 1, 1);
    }

    String name() {
        return source.name();
    }

    MipChain chain() {
        return rules.chain();
    }

    long residentBytes() {
        return rules.costBytes(tailMips, residentMips);
    }

    /** The largest of that many mips, as in {@code 512 × 256}. */
    String size(int mips) {
        int level = Math.max(0, chain().mipCount() - mips);
        return mips <= 0 ? "nothing" : chain().levelWidth(level) + " × " + chain().levelHeight(level);
    }
}
