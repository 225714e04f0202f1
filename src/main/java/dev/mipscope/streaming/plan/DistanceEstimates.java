package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan.UseEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The distance estimate: what each tracked use asks of its texture, from each view. Immutable once made.
 *
 * <p>A use makes a <em>claim</em> on its texture, packed in one long: the float bits of the texels that it needs in the
 * high half, then its index among all uses counted downwards, and last a bit for whether it is dynamic. The greatest
 * claim is therefore that of the first of the most demanding uses, and keeping it takes no branch and touches one place
 * in memory. 0 is no claim.
 */
final class DistanceEstimates {
    /** Keeps a distance that lies exactly on a mip boundary on the same side of it, whatever the rounding. */
    private static final double BOUNDARY_SLACK = 1 + 1e-5;

    /** The viewpoint used when there is no view, so that uses still count as tracked. */
    private static final Viewpoint NO_VIEW = new Viewpoint("", 0, 0, 0, 0, 0);

    /** The host's views, and then the predicted one if there is one. */
    final List<Viewpoint> views;

    final int hostViews;

    private final @Nullable Prediction prediction;

    private final Viewpoint[] eyes;
    private final InstancePage[] pages;
    /** For each page, the number of uses on the pages before it. */
    private final int[] usesBefore;

    private final PageEstimate[] pageEstimates;

    /** The greatest claims, indexed by view and then by texture. */
    private final long[][] viewClaims;

    // For each texture, the greatest claim from any view, and that view.
    private final long[] claims;
    private final byte[] claimViews;

    DistanceEstimates(PlannerState state, List<Viewpoint> given, @Nullable Prediction prediction) {
        this.prediction = given.isEmpty() ? null : prediction;
        hostViews = given.size();
        views = new ArrayList<>(given);
        if (this.prediction != null) {
            views.add(this.prediction.eye().with(Viewpoint.AHEAD, given.get(0).boost()));
        }
        eyes = views.isEmpty() ? new Viewpoint[] {NO_VIEW} : views.toArray(Viewpoint[]::new);
        pages = state.instances.pages();
        usesBefore = new int[pages.length + 1];
        pageEstimates = new PageEstimate[pages.length];
        viewClaims = new long[eyes.length][state.textureCount];
        for (int page = 0; page < pages.length; page++) {
            usesBefore[page + 1] = usesBefore[page] + pages[page].useCount();
            estimatePage(page, state.boosts);
        }
        claims = eyes.length == 1 ? viewClaims[0] : viewClaims[0].clone();
        claimViews = new byte[state.textureCount];
        for (int view = 1; view < eyes.length; view++) {
            takeGreaterClaims(view);
        }
    }

    /** Returns whether any tracked object uses the texture. */
    boolean isTracked(int texture) {
        return claims[texture] != 0;
    }

    /** Returns the texels across the texture that its most demanding use needs; infinite if the eye is in a patch. */
    float texels(int texture) {
        return texelsOf(claims[texture]);
    }

    float texels(int view, int texture) {
        return texelsOf(viewClaims[view][texture]);
    }

    /** Returns whether the texture's most demanding use is on a dynamic object. */
    boolean isDynamic(int texture) {
        return (claims[texture] & 1) != 0;
    }

    /**
     * Returns whether the texture's greatest demand comes from a view other than the main one, or it lies where the camera
     * is predicted to look.
     */
    boolean isExpectedInSight(int texture) {
        if (views.isEmpty() || !isTracked(texture)) {
            return false;
        }
        return !eyes[claimViews[texture]].name().equals(Viewpoint.MAIN)
                || (prediction != null && texels(hostViews, texture) > 0);
    }

    /** Returns whether the predicted view wants more of the texture's mips than any of the host's views. */
    boolean isRaisedByPrediction(int texture, RuleTable table) {
        if (prediction == null || claimViews[texture] != hostViews) {
            return false;
        }
        float given = 0;
        for (int view = 0; view < hostViews; view++) {
            given = Math.max(given, texels(view, texture));
        }
        return table.clamp(mipsFor(table, texels(texture))) > table.clamp(mipsFor(table, given));
    }

    /** Returns the product of the multipliers and boosts on the texture's most demanding use, or 1 if it has no use. */
    float boost(int texture, TextureRules rules) {
        if (!isTracked(texture)) {
            return 1;
        }
        int index = claimingUse(texture);
        int page = pageOf(index);
        float viewBoost = views.isEmpty() ? 1 : eyes[claimViews[texture]].boost();
        return pages[page].multipliers[index - usesBefore[page]] * rules.boost() * viewBoost;
    }

    /**
     * Returns the distance to a tracked texture's most demanding use, or that at which the use needs mip 0 if the eye is
     * nearer still. A move that is small beside this changes nothing for the texture.
     */
    double detailDistance(int texture, RuleTable table) {
        int index = claimingUse(texture);
        int page = pageOf(index);
        int use = index - usesBefore[page];
        return Math.max(
                pageEstimates[page].distances[use],
                pageEstimates[page].texelFactors[use] * eyes[0].pixelsPerUnit() / table.sideTexels);
    }

    UseEstimate use(int object, int objectUse, IntFunction<RuleTable> tables) {
        int page = object / InstancePage.OBJECTS;
        int use = pages[page].firstUse(object) + objectUse;
        RuleTable table = tables.apply(pages[page].texture(use));
        PageEstimate estimate = pageEstimates[page];
        float texels = estimate.texels[use];
        return new UseEstimate(
                eyes[estimate.views[use]].name(),
                views.isEmpty() ? Float.POSITIVE_INFINITY : estimate.distances[use],
                views.isEmpty() ? 0 : estimate.texelFactors[use],
                texels,
                pages[page].isForced(object) ? table.allowedMips : table.clamp(mipsFor(table, texels)));
    }

    /** Returns the mip count whose largest level is floor(log2(side / texels)), clamped to the chain. */
    static int mipsFor(RuleTable table, float texels) {
        int largestLevel = Math.getExponent(table.sideTexels * BOUNDARY_SLACK / texels);
        return table.mipCount - Scalars.clamp(largestLevel, 0, table.mipCount - 1);
    }

    /** Returns the index, among all uses, of the one that makes a tracked texture's greatest claim. */
    private int claimingUse(int texture) {
        return Integer.MAX_VALUE - ((int) claims[texture] >>> 1);
    }

    private int pageOf(int index) {
        int found = Arrays.binarySearch(usesBefore, index);
        int page = found < 0 ? -found - 2 : found;
        while (pages[page].useCount() == 0) {
            page++;
        }
        return page;
    }

    private void estimatePage(int page, float[] boosts) {
        PageEstimate estimate = new PageEstimate(pages[page].useCount());
        pageEstimates[page] = estimate;
        estimate.estimate(pages[page], eyes[0], boosts);
        claim(page, estimate.texels, viewClaims[0]);
        if (eyes.length > 1) {
            PageEstimate other = new PageEstimate(pages[page].useCount());
            for (int view = 1; view < eyes.length; view++) {
                other.estimate(pages[page], eyes[view], boosts);
                if (prediction != null && view == hostViews) {
                    other.keepOnlyInSight(pages[page], prediction);
                }
                claim(page, other.texels, viewClaims[view]);
                estimate.raiseTo(other, view);
            }
        }
    }

    private void claim(int pageIndex, float[] texels, long[] greatest) {
        InstancePage page = pages[pageIndex];
        long firstRank = (long) Integer.MAX_VALUE - usesBefore[pageIndex];
        for (int use = 0; use < texels.length; use++) {
            long claim = (long) Float.floatToRawIntBits(texels[use]) << Integer.SIZE
                    | (firstRank - use) << 1
                    | page.dynamicBit(use);
            // This is a maximum without a branch, which would often be mispredicted.
            long lead = claim - greatest[page.texture(use)];
            greatest[page.texture(use)] += lead & ~(lead >> (Long.SIZE - 1));
        }
    }

    private void takeGreaterClaims(int view) {
        for (int texture = 0; texture < claims.length; texture++) {
            if (viewClaims[view][texture] > claims[texture]) {
                claims[texture] = viewClaims[view][texture];
                claimViews[texture] = (byte) view;
            }
        }
    }

    private static float texelsOf(long claim) {
        return Float.intBitsToFloat((int) (claim >>> Integer.SIZE));
    }
}
