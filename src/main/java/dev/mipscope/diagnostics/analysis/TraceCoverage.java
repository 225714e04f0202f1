package dev.mipscope.diagnostics.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * Whether a trace saw each texture from near enough to judge what it needs. Pixel counts show what a texture needs only
 * from where the camera looked at it. The distance estimate ignores direction, so it shows whether the camera came
 * nearer than that without looking.
 */
public record TraceCoverage(List<TracedTexture> textures, PixelNeeds needs) {
    /** The estimate goes by the nearest corner of a box, and so asks for about a level more than pixels read there. */
    private static final int ESTIMATE_SLACK_MIPS = 1;

    boolean wasSeen(TracedTexture texture) {
        return needs.mostMips(texture) > 0;
    }

    /** Returns whether a texture was seen from about as near as the camera ever came to it. */
    boolean wasSeenFromNear(TracedTexture texture) {
        return wasSeen(texture) && needs.mostMips(texture) + ESTIMATE_SLACK_MIPS >= texture.mostEstimatedMips;
    }

    /** Returns the mips that a texture must keep to be sharp from anywhere on the flight: all, if it was never seen. */
    int neededMips(TracedTexture texture) {
        return wasSeen(texture)
                ? Math.max(needs.mostMips(texture), texture.mostEstimatedMips)
                : texture.chain().mipCount();
    }

    /** Returns the fewest mips to which a texture may be cut while the trace can still tell how blurry it would be. */
    int leastJudgedMips(TracedTexture texture) {
        return wasSeenFromNear(texture) ? 1 : neededMips(texture);
    }

    /** Returns the textures that no pixel read, largest first. */
    public List<TracedTexture> unseen() {
        return readableLargestFirst(texture -> !wasSeen(texture));
    }

    /** Returns the textures that the camera passed much nearer than it saw them, largest first. */
    public List<TracedTexture> seenOnlyFromAfar() {
        return readableLargestFirst(texture -> wasSeen(texture) && !wasSeenFromNear(texture));
    }

    private List<TracedTexture> readableLargestFirst(Predicate<TracedTexture> test) {
        return textures.stream()
                .filter(texture -> texture.source.readable() && test.test(texture))
                .sorted(Comparator.comparingLong(texture -> -texture.chain().sizeBytes()))
                .toList();
    }
}
