package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.List;

/**
 * The distance estimate for each texture: what its most demanding tracked use asks of it, from each view. Immutable
 * once made, and independent of the pool, so that planners can share it through a {@link PlanCache}.
 *
 * <p>A use makes a <em>claim</em> on its texture, packed in one long: the float bits of the texels that it needs in the
 * high half, then its index among all uses counted downwards, and last a bit for whether it is dynamic. The greatest
 * claim is therefore that of the first of the most demanding uses, and keeping it takes no branch and touches one place
 * in memory. 0 is no claim.
 */
final class DistanceEstimates {
    /** The host's views, and then the predicted one if there is one. */
    final List<Viewpoint> views;

    final int hostViews;

    /** Each texture's estimate as a mip count, before it is clamped to the allowed range. */
    final byte[] mips;

    /** Each texture's estimate as a fractional mip count, which may lie beyond either end of its mip chain. */
    final double[] fractionalMips;

    /** The clamped estimate of each texture that the predicted view wants more of than the host's views; else 0. */
    final byte[] predictedMips;

    /** The least {@link InstanceEstimates#detailDistance} among the textures that want more than their tail. */
    double detailDistance = Double.POSITIVE_INFINITY;

    /** The greatest claims, indexed by view and then by texture. */
    private final long[][] viewClaims;

    // For each texture, the greatest claim from any view, and that view.
    private final long[] claims;
    private final byte[] claimViews;

    DistanceEstimates(PlannerState state, InstanceEstimates instances) {
        views = instances.views;
        hostViews = instances.prediction == null ? views.size() : views.size() - 1;
        viewClaims = new long[instances.eyes.size()][state.textureCount];
        instances.estimate(state.boosts, this::claim);
        claims = viewClaims.length == 1 ? viewClaims[0] : viewClaims[0].clone();
        claimViews = new byte[state.textureCount];
        for (int view = 1; view < viewClaims.length; view++) {
            takeGreaterClaims(view);
        }
        mips = new byte[state.textureCount];
        fractionalMips = new double[state.textureCount];
        predictedMips = new byte[state.textureCount];
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table != null) {
                convertToMips(texture, table, instances);
            }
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
     * Returns whether the texture's greatest demand comes from a view other than the main one, or it lies where the
     * camera is predicted to look.
     */
    boolean isExpectedInSight(int texture) {
        if (views.isEmpty() || !isTracked(texture)) {
            return false;
        }
        return !views.get(claimViews[texture]).name().equals(Viewpoint.MAIN)
                || (hasPredictedView() && texels(hostViews, texture) > 0);
    }

    /** Returns the product of the multipliers and boosts on the texture's most demanding use, or 1 if it has no use. */
    float boost(int texture, TextureRules rules, InstanceEstimates instances) {
        if (!isTracked(texture)) {
            return 1;
        }
        float viewBoost = views.isEmpty() ? 1 : views.get(claimViews[texture]).boost();
        return instances.multiplier(claimingUse(texture)) * rules.boost() * viewBoost;
    }

    /** Returns the approximate heap size of these estimates. */
    long sizeBytes() {
        return (long) claims.length * (Long.BYTES * (viewClaims.length + 1) + Double.BYTES + 3);
    }

    private void convertToMips(int texture, RuleTable table, InstanceEstimates instances) {
        mips[texture] = (byte) table.mipsForTexels(texels(texture));
        fractionalMips[texture] = table.mipCount + Scalars.log2(texels(texture) / table.sideTexels);
        int wanted = table.clamp(mips[texture]);
        if (hasPredictedView()
                && claimViews[texture] == hostViews
                && wanted > table.clamp(table.mipsForTexels(hostTexels(texture)))) {
            predictedMips[texture] = (byte) wanted;
        }
        if (wanted > table.fullTailMips && isTracked(texture)) {
            detailDistance = Math.min(detailDistance, instances.detailDistance(claimingUse(texture), table));
        }
    }

    private boolean hasPredictedView() {
        return views.size() > hostViews;
    }

    /** Returns the most texels that any of the host's views needs of a texture. */
    private float hostTexels(int texture) {
        float most = 0;
        for (int view = 0; view < hostViews; view++) {
            most = Math.max(most, texels(view, texture));
        }
        return most;
    }

    /** Returns the index, among all uses, of the one that makes a tracked texture's greatest claim. */
    private int claimingUse(int texture) {
        return Integer.MAX_VALUE - ((int) claims[texture] >>> 1);
    }

    private void claim(int view, InstancePage page, int firstIndex, float[] texels) {
        long[] greatest = viewClaims[view];
        long firstRank = (long) Integer.MAX_VALUE - firstIndex;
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
