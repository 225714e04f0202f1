package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Force;
import java.util.Arrays;

/**
 * Scores each step (one texture gaining one mip) and puts the steps in order. A score is its tier's base plus a number
 * of mip levels; the essay on {@link Planner} explains the terms.
 */
final class StepRanking {
    // These are the base scores of the tiers, highest first.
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

    /** The bonus of a texture that is being drawn. Once out of sight, it lasts for the grace time and then decays. */
    private static final double DRAWN_LEVELS = 2;

    private static final double DRAWN_GRACE_SECONDS = 2;
    private static final double DRAWN_DECAY_SECONDS = 3;

    /** The bonus of a step that the last plan granted, so that a rival must win clearly. */
    private static final double INCUMBENT_LEVELS = 0.375;

    /**
     * The bonus of a measured step that the last plan granted. Pixel counts swing more than distances do, so a measured
     * step's rival must be worth twice as much.
     */
    private static final double MEASURED_INCUMBENT_LEVELS = 1;

    /** A measured step's worth is clamped to plus or minus this, so that its score stays within its tier. */
    private static final double MOST_MEASURED_LEVELS = 45;

    /**
     * The bonus of a step that is not among a texture's largest mips, which {@code r.Streaming.MipBias} says to give up
     * first when the pool is full.
     */
    private static final double BELOW_BIAS_LEVELS = 24;

    /** A granted step that is no longer wanted, by less than this, stays wanted for {@link #LINGER_SECONDS}. */
    private static final double LINGER_LEVELS = 0.125;

    private static final double LINGER_SECONDS = 2;

    private static final int BUCKETS_PER_LEVEL = 16;
    private static final int MIPS_BITS = 4;

    /** Two digits of this many bits hold the bucket of any score up to {@link #TAIL}. */
    private static final int DIGIT_BITS = 7;

    /** For each texture, the score of the step after its resident mips; 0 when it may not have one. */
    final float[] priorities;
    /** Whether a grace period is running, so that the same state would rank differently later. */
    boolean changesWithTime;

    private final int budgetMipBias;

    /** Each step as its texture's id, followed by {@link #MIPS_BITS} bits for the mip count before the step. */
    private int[] steps = new int[256];

    private short[] buckets = new short[256];
    private int stepCount;

    StepRanking(PlannerState state, Demand demand, double seconds, int budgetMipBias) {
        this.budgetMipBias = budgetMipBias;
        priorities = new float[state.textureCount];
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table != null) {
                addSteps(state, demand, texture, table, seconds);
            }
        }
        sortByDigit(0);
        sortByDigit(DIGIT_BITS);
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

    private void addSteps(PlannerState state, Demand demand, int texture, RuleTable table, double seconds) {
        int resident = state.residentMips[texture];
        int wanted = demand.unmeasuredMips[texture];
        RecentPixelDemand.Steps measured = state.recentPixels.of(texture);
        double drawnLevels = drawnLevels(seconds - state.lastDrawnSeconds[texture]);
        // Nothing is drawn from an extra view or a predicted one, but their textures rank as if they were drawn.
        double sightLevels = demand.estimates.isExpectedInSight(texture) ? DRAWN_LEVELS : drawnLevels;
        double neededMips = neededMips(table, demand.estimates.fractionalMips[texture], demand.wantsAll[texture]);
        if (demand.wantedMips[texture] < state.previousWantedMips[texture] && !state.pastForgotten) {
            state.demandFellSeconds[texture] = seconds;
        }
        boolean lingers = seconds - state.demandFellSeconds[texture] < LINGER_SECONDS
                && neededMips > wanted - LINGER_LEVELS
                && state.previousTargetMips[texture] > wanted;
        changesWithTime |= lingers;
        int lastWanted = Math.max(lingers ? wanted + 1 : wanted, measured == null ? 0 : measured.mips);
        int lastCandidate = state.frozen[texture] ? resident : Math.max(resident, lastWanted);

        boolean awaitsDrawing = table.force() == Force.PRESTREAMED && drawnLevels == 0;

        priorities[texture] = resident < table.fullTailMips ? TAIL : 0;
        for (int mips = table.fullTailMips;
                mips < table.allowedMips && mips <= Math.max(resident, lastWanted);
                mips++) {
            boolean incumbent = !state.incumbentsForgotten && mips < state.previousTargetMips[texture];
            double belowBias = budgetMipBias > 0 && mips < table.allowedMips - budgetMipBias ? BELOW_BIAS_LEVELS : 0;
            double score = sightLevels + (incumbent ? INCUMBENT_LEVELS : 0);
            if (measured != null && mips < measured.mips && (table.force() == Force.NONE || awaitsDrawing)) {
                score = measuredScore(measured, mips, belowBias) + (incumbent ? MEASURED_INCUMBENT_LEVELS : 0);
            } else if (demand.types[texture] == StreamType.FORCED) {
                score += (awaitsDrawing ? PRESTREAMED : FORCED) + table.allowedMips - mips;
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

    private static double measuredScore(RecentPixelDemand.Steps measured, int fromMips, double belowBias) {
        double worth = measured.worth[fromMips] + belowBias;
        // A material's steps have equal worth. Small mips go first, so that if not all fit they stop at one size.
        double tieBreak = (double) (measured.mips - fromMips) / BUCKETS_PER_LEVEL;
        return MEASURED + Scalars.clamp(worth, -MOST_MEASURED_LEVELS, MOST_MEASURED_LEVELS) + tieBreak;
    }

    /** Clamps the estimate's fractional mip count. A step from fewer mips than this is wanted. */
    private static double neededMips(RuleTable table, double mips, boolean wantsAll) {
        return Math.max(wantsAll ? table.allowedMips : 0, Math.min(table.mipCount + MOST_LEVELS_BEYOND_SOURCE, mips));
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
    }

    /**
     * Makes one pass of a radix sort, highest first. It is stable, so ties go by id and a texture's steps stay in
     * order.
     */
    private void sortByDigit(int shift) {
        int mask = (1 << DIGIT_BITS) - 1;
        int[] places = new int[mask + 1];
        for (int i = 0; i < stepCount; i++) {
            places[(buckets[i] >> shift) & mask]++;
        }
        for (int digit = mask, next = 0; digit >= 0; digit--) {
            int count = places[digit];
            places[digit] = next;
            next += count;
        }
        int[] sortedSteps = new int[stepCount];
        short[] sortedBuckets = new short[stepCount];
        for (int i = 0; i < stepCount; i++) {
            int place = places[(buckets[i] >> shift) & mask]++;
            sortedSteps[place] = steps[i];
            sortedBuckets[place] = buckets[i];
        }
        steps = sortedSteps;
        buckets = sortedBuckets;
    }
}
