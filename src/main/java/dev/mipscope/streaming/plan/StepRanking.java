package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Force;
import java.util.Arrays;

/**
 * Scores each step (one texture gaining one mip) and puts the steps in order. A score is its tier's base plus a number
 * of mip levels; the essay on {@link Planner} explains the terms.
 */
final class StepRanking {
    static final float TAIL = 400;
    static final float FORCED = 300;
    static final float MEASURED = 250;
    static final float PRESTREAMED = 150;
    static final float WANTED = 100;
    /** Scores below this belong to mips that nobody wants. */
    static final float SPARE_CEILING = 64;

    private static final float SPARE = 32;
    /** An eye inside a box needs infinitely many texels, so need is capped at this many levels beyond mip 0. */
    private static final double MOST_LEVELS_BEYOND_SOURCE = 2;

    private static final double DRAWN_LEVELS = 2;
    private static final double DRAWN_GRACE_SECONDS = 2;
    private static final double DRAWN_DECAY_SECONDS = 3;
    private static final double INCUMBENT_LEVELS = 0.375;
    /** Pixel counts swing more than distances do, so a measured step's rival must be worth twice as much. */
    private static final double MEASURED_INCUMBENT_LEVELS = 1;

    private static final double MOST_MEASURED_LEVELS = 45;
    /** What a step gains for lying below the mips that {@code r.Streaming.MipBias} offers to a full pool. */
    private static final double BELOW_BIAS_LEVELS = 24;

    private static final double LINGER_LEVELS = 0.125;
    private static final double LINGER_SECONDS = 2;

    private static final int BUCKETS_PER_LEVEL = 16;
    private static final int BUCKETS = (int) (TAIL * BUCKETS_PER_LEVEL);
    private static final int MIPS_BITS = 4;

    /** For each texture, the score of the step after its resident mips; 0 when it may not have one. */
    final float[] priorities;
    /** Whether a grace period is running, so that the same world would rank differently later. */
    boolean changesWithTime;

    private final int budgetMipBias;
    private final int[] bucketSizes = new int[BUCKETS];
    private int[] steps = new int[256];
    private short[] buckets = new short[256];
    private int stepCount;

    StepRanking(PlannerState world, Demand demand, double seconds, int budgetMipBias) {
        this.budgetMipBias = budgetMipBias;
        priorities = new float[world.textureCount];
        for (int texture = 0; texture < world.textureCount; texture++) {
            RuleTable table = world.tables[texture];
            if (table != null) {
                addSteps(world, demand, texture, table, seconds);
            }
        }
        sort();
    }

    int stepCount() {
        return stepCount;
    }

    int texture(int rank) {
        return steps[rank] >>> MIPS_BITS;
    }

    /** Returns the texture's mip count before the step. */
    int fromMips(int rank) {
        return steps[rank] & ((1 << MIPS_BITS) - 1);
    }

    boolean isSpare(int rank) {
        return buckets[rank] < SPARE_CEILING * BUCKETS_PER_LEVEL;
    }

    private void addSteps(PlannerState world, Demand demand, int texture, RuleTable table, double seconds) {
        int resident = world.residentMips[texture];
        int wanted = demand.unmeasuredMips[texture];
        RecentPixelDemand.Steps seen = world.seen.of(texture);
        double sight = drawnLevels(seconds - world.lastDrawnSeconds[texture]);
        // Nothing is drawn from an extra view or a predicted one, but their textures rank as if they were drawn.
        double drawn = demand.estimates.isExpectedInSight(texture) ? DRAWN_LEVELS : sight;
        double neededMips = neededMips(table, demand.estimates.texels(texture), demand.wantsAll[texture]);
        if (demand.wantedMips[texture] < world.previousWantedMips[texture] && !world.pastForgotten) {
            world.demandFellSeconds[texture] = seconds;
        }
        boolean lingers = seconds - world.demandFellSeconds[texture] < LINGER_SECONDS
                && neededMips > wanted - LINGER_LEVELS
                && world.previousTargetMips[texture] > wanted;
        changesWithTime |= lingers;
        int lastWanted = Math.max(lingers ? wanted + 1 : wanted, seen == null ? 0 : seen.mips);
        int lastCandidate = world.frozen[texture] ? resident : Math.max(resident, lastWanted);

        priorities[texture] = resident < table.floorMips ? TAIL : 0;
        for (int mips = table.floorMips; mips < table.allowedMips && mips <= Math.max(resident, lastWanted); mips++) {
            boolean incumbent = !world.incumbentsForgotten && mips < world.previousTargetMips[texture];
            boolean waits = table.force() == Force.PRESTREAMED && sight == 0;
            double belowBias = budgetMipBias > 0 && mips < table.allowedMips - budgetMipBias ? BELOW_BIAS_LEVELS : 0;
            double score = drawn + (incumbent ? INCUMBENT_LEVELS : 0);
            if (seen != null && mips < seen.mips && (table.force() == Force.NONE || waits)) {
                score = MEASURED
                        + Scalars.clamp(seen.worth[mips] + belowBias, -MOST_MEASURED_LEVELS, MOST_MEASURED_LEVELS)
                        // A material's steps tie. Break the tie so that, if not all fit, its textures stop at the same
                        // size.
                        + (double) (seen.mips - mips) / BUCKETS_PER_LEVEL
                        + (incumbent ? MEASURED_INCUMBENT_LEVELS : 0);
            } else if (demand.types[texture] == StreamType.FORCED) {
                score += (waits ? PRESTREAMED : FORCED) + table.allowedMips - mips;
            } else {
                score += (mips < lastWanted ? WANTED + belowBias : SPARE) + neededMips - mips;
            }
            int bucket = (int) (score * BUCKETS_PER_LEVEL);
            if (mips == resident) {
                priorities[texture] = (float) bucket / BUCKETS_PER_LEVEL;
            }
            if (mips < lastCandidate) {
                add(texture, mips, bucket);
            }
        }
    }

    /** Returns the estimate as a fractional mip count. A step from fewer mips than this is wanted. */
    private static double neededMips(RuleTable table, float texels, boolean wantsAll) {
        int mipCount = table.mipCount;
        double mips = mipCount + Scalars.log2(texels / table.sideTexels);
        return Math.max(wantsAll ? table.allowedMips : 0, Math.min(mipCount + MOST_LEVELS_BEYOND_SOURCE, mips));
    }

    private double drawnLevels(double secondsSinceDrawn) {
        double decayed = (secondsSinceDrawn - DRAWN_GRACE_SECONDS) / DRAWN_DECAY_SECONDS;
        changesWithTime |= secondsSinceDrawn >= 0 && decayed < 1;
        return DRAWN_LEVELS * Scalars.saturate(1 - decayed);
    }

    private void add(int texture, int mips, int bucket) {
        if (stepCount == steps.length) {
            steps = Arrays.copyOf(steps, stepCount * 2);
            buckets = Arrays.copyOf(buckets, stepCount * 2);
        }
        steps[stepCount] = texture << MIPS_BITS | mips;
        buckets[stepCount++] = (short) bucket;
        bucketSizes[bucket]++;
    }

    /**
     * Sorts the steps by counting, highest first. Being stable, it breaks ties by id and keeps a texture's in order.
     */
    private void sort() {
        int[] places = new int[BUCKETS];
        for (int bucket = BUCKETS - 2; bucket >= 0; bucket--) {
            places[bucket] = places[bucket + 1] + bucketSizes[bucket + 1];
        }
        int[] sortedSteps = new int[stepCount];
        short[] sortedBuckets = new short[stepCount];
        for (int i = 0; i < stepCount; i++) {
            int place = places[buckets[i]]++;
            sortedSteps[place] = steps[i];
            sortedBuckets[place] = buckets[i];
        }
        steps = sortedSteps;
        buckets = sortedBuckets;
    }
}
