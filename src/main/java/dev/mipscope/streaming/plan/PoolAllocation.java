package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.Force;
import java.util.Arrays;

/**
 * Divides the pool among the textures: tails first, then each step (one texture gaining one mip) that still fits, in
 * the order of their ranking. Immutable once made.
 */
final class PoolAllocation {
    /** Tails up to this size come before larger ones, so that one huge texture cannot cost hundreds their tails. */
    private static final long SMALL_TAIL_BYTES = 64 * 1024;

    /**
     * How long a texture whose target has just fallen must wait before it may grow into the room left by a
     * higher-ranked step that did not fit. Without the wait, that changing room would make it thrash.
     */
    private static final double GAP_WAIT_SECONDS = 3;

    final byte[] tailMips;
    final byte[] targetMips;
    /**
     * For each texture, the pool size, less the margin, that would give it all it wants: the sum of all demand that
     * ranks at or above its last wanted step.
     */
    final long[] satisfyingBytes;
    /**
     * For each texture, the pool size, less the margin, that would grant the last step that the current picture needs
     * of it.
     */
    final long[] sharpeningBytes;

    /** Whether the forced textures alone want more than the pool has. */
    boolean forcedDoNotFit;

    /** Whether a texture is waiting to fill a gap, so that a later plan may differ. */
    boolean changesWithTime;

    private long roomBytes;

    PoolAllocation(PlannerState state, Demand demand, StepRanking ranking, Budget budget, double seconds) {
        sharpeningBytes = new long[state.textureCount];
        tailMips = new byte[state.textureCount];
        satisfyingBytes = new long[state.textureCount];
        roomBytes = budget.limitBytes();
        long fullTailBytes = grantTails(state);
        targetMips = tailMips.clone();
        roomBytes -= budget.marginBytes();

        int rank = 0;
        long demandedBytes = fullTailBytes;
        boolean anyRefused = false;
        for (; rank < ranking.stepCount() && !ranking.isSpare(rank); rank++) {
            int texture = ranking.texture(rank);
            long stepBytes = stepBytes(state, ranking, rank);
            demandedBytes += stepBytes;
            satisfyingBytes[texture] = demandedBytes;
            if (ranking.fromMips(rank) < demand.visibleMips[texture]) {
                sharpeningBytes[texture] = demandedBytes;
            }
            boolean waits = anyRefused
                    && ranking.fromMips(rank) >= state.previousTargetMips[texture]
                    && seconds - state.targetFellSeconds[texture] < GAP_WAIT_SECONDS;
            changesWithTime |= waits;
            boolean granted = !waits && grant(texture, ranking.fromMips(rank), stepBytes, state);
            anyRefused |= !granted;
            forcedDoNotFit |= !granted && state.tableOf(texture).force() == Force.FORCED;
        }
        // Spare mips must leave room for the largest resize, or that texture would have to drop to its tail while it
        // grows.
        roomBytes -= Math.max(0, largestResizeBytes(state) - budget.marginBytes());
        for (; rank < ranking.stepCount(); rank++) {
            grant(ranking.texture(rank), ranking.fromMips(rank), stepBytes(state, ranking, rank), state);
        }
    }

    /** Grants the tails that fit. Returns the total size of all textures' tails, granted or not. */
    private long grantTails(PlannerState state) {
        long fullTailBytes = 0;
        // Resident tails are granted first, so it is a new texture that goes without if the pool is full.
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table != null) {
                raiseTail(texture, table, Math.min(state.tailMips[texture], table.fullTailMips));
                boolean neverLoads = state.frozen[texture] && state.residentMips[texture] == 0;
                fullTailBytes += neverLoads ? 0 : table.chainBytes(table.fullTailMips);
            }
        }
        grantNewTails(state, /* small= */ true);
        grantNewTails(state, /* small= */ false);
        Arrays.fill(satisfyingBytes, fullTailBytes);
        return fullTailBytes;
    }

    /** Grants the missing tails that are small, or those that are large, unless a fault keeps them from loading. */
    private void grantNewTails(PlannerState state, boolean small) {
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table != null
                    && (table.chainBytes(table.fullTailMips) <= SMALL_TAIL_BYTES) == small
                    && (!state.frozen[texture] || state.residentMips[texture] >= table.fullTailMips)) {
                raiseTail(texture, table, table.fullTailMips);
            }
        }
    }

    private void raiseTail(int texture, RuleTable table, int mips) {
        long bytes = table.chainBytes(mips) - table.chainBytes(tailMips[texture]);
        if (bytes <= roomBytes) {
            roomBytes -= bytes;
            tailMips[texture] = (byte) mips;
        }
    }

    private boolean grant(int texture, int fromMips, long stepBytes, PlannerState state) {
        boolean hasFullTail = tailMips[texture] == state.tableOf(texture).fullTailMips;
        if (!hasFullTail || targetMips[texture] != fromMips || stepBytes > roomBytes) {
            return false;
        }
        roomBytes -= stepBytes;
        targetMips[texture]++;
        return true;
    }

    /** Returns the largest storage that a growing texture keeps until its new storage is filled. */
    private long largestResizeBytes(PlannerState state) {
        long largest = 0;
        for (int texture = 0; texture < state.textureCount; texture++) {
            int resident = state.residentMips[texture];
            if (targetMips[texture] > resident && resident > state.tailMips[texture]) {
                largest = Math.max(largest, state.tableOf(texture).chainBytes(resident));
            }
        }
        return largest;
    }

    private static long stepBytes(PlannerState state, StepRanking ranking, int rank) {
        int from = ranking.fromMips(rank);
        return state.tableOf(ranking.texture(rank)).growthBytes(from, from + 1);
    }
}
