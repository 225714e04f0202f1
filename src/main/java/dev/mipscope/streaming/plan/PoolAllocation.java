package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.Force;

/** Divides the pool among the textures: tails first, then each ranked step that still fits. Immutable once made. */
final class PoolAllocation {
    /** Tails up to this size come before larger ones, so that one huge texture cannot cost hundreds their tails. */
    private static final long SMALL_TAIL_BYTES = 64 * 1024;

    /**
     * How long a texture whose target has just fallen must wait before it may fill the gap that a refused step leaves.
     */
    private static final double GAP_WAIT_SECONDS = 3;

    final byte[] tailMips;
    final byte[] targetMips;
    /** For each texture, the budget that would satisfy it: all demand that ranks at or above its last wanted step. */
    final long[] satisfyingBytes;
    /** For each texture, the budget that would grant the last step that the current picture needs of it. */
    final long[] sharpeningBytes;

    /** Whether the forced textures alone want more than the pool has. */
    boolean forcedDoNotFit;

    /** Whether a texture is waiting to fill a gap, so that a later plan may differ. */
    boolean changesWithTime;

    private long roomBytes;

    PoolAllocation(PlannerState world, Demand demand, StepRanking ranking, Budget budget, double seconds) {
        sharpeningBytes = new long[world.textureCount];
        tailMips = new byte[world.textureCount];
        satisfyingBytes = new long[world.textureCount];
        roomBytes = budget.limitBytes();
        long floorBytes = grantTails(world);
        targetMips = tailMips.clone();
        roomBytes -= budget.marginBytes();

        int rank = 0;
        long demandedBytes = floorBytes;
        boolean pastCutOff = false;
        for (; rank < ranking.stepCount() && !ranking.isSpare(rank); rank++) {
            int texture = ranking.texture(rank);
            long stepBytes = stepBytes(world, ranking, rank);
            demandedBytes += stepBytes;
            satisfyingBytes[texture] = demandedBytes;
            if (ranking.fromMips(rank) < demand.visibleMips[texture]) {
                sharpeningBytes[texture] = demandedBytes;
            }
            boolean waits = pastCutOff
                    && ranking.fromMips(rank) >= world.previousTargetMips[texture]
                    && seconds - world.targetFellSeconds[texture] < GAP_WAIT_SECONDS;
            changesWithTime |= waits;
            boolean granted = !waits && grant(texture, ranking.fromMips(rank), stepBytes, world);
            pastCutOff |= !granted;
            forcedDoNotFit |= !granted && world.tableOf(texture).force() == Force.FORCED;
        }
        // Spare mips must leave room for the largest resize, or it would have to fall back on the tail.
        roomBytes -= Math.max(0, largestResizeBytes(world) - budget.marginBytes());
        for (; rank < ranking.stepCount(); rank++) {
            grant(ranking.texture(rank), ranking.fromMips(rank), stepBytes(world, ranking, rank), world);
        }
    }

    /** Grants the tails that fit. Returns the total size of all textures' floors, granted or not. */
    private long grantTails(PlannerState world) {
        long floorBytes = 0;
        for (int pass = 0; pass < 3; pass++) {
            for (int texture = 0; texture < world.textureCount; texture++) {
                RuleTable table = world.tables[texture];
                if (table == null) {
                    continue;
                }
                long bytes = table.chainBytes(table.floorMips);
                if (pass == 0) {
                    // Resident tails are granted first, so it is a new texture that goes without if the pool is full.
                    raiseTail(texture, table, Math.min(world.tailMips[texture], table.floorMips));
                    floorBytes += world.frozen[texture] && world.residentMips[texture] == 0 ? 0 : bytes;
                } else if ((bytes <= SMALL_TAIL_BYTES) == (pass == 1)
                        && (!world.frozen[texture] || world.residentMips[texture] >= table.floorMips)) {
                    raiseTail(texture, table, table.floorMips);
                }
            }
        }
        for (int texture = 0; texture < world.textureCount; texture++) {
            satisfyingBytes[texture] = floorBytes;
        }
        return floorBytes;
    }

    private void raiseTail(int texture, RuleTable table, int mips) {
        long bytes = table.chainBytes(mips) - table.chainBytes(tailMips[texture]);
        if (bytes <= roomBytes) {
            roomBytes -= bytes;
            tailMips[texture] = (byte) mips;
        }
    }

    private boolean grant(int texture, int fromMips, long stepBytes, PlannerState world) {
        boolean hasFloor = tailMips[texture] == world.tableOf(texture).floorMips;
        if (!hasFloor || targetMips[texture] != fromMips || stepBytes > roomBytes) {
            return false;
        }
        roomBytes -= stepBytes;
        targetMips[texture]++;
        return true;
    }

    /** Returns the largest storage that a growing texture keeps until its new storage is filled. */
    private long largestResizeBytes(PlannerState world) {
        long largest = 0;
        for (int texture = 0; texture < world.textureCount; texture++) {
            int resident = world.residentMips[texture];
            if (targetMips[texture] > resident && resident > world.tailMips[texture]) {
                largest = Math.max(largest, world.tableOf(texture).chainBytes(resident));
            }
        }
        return largest;
    }

    private static long stepBytes(PlannerState world, StepRanking ranking, int rank) {
        int from = ranking.fromMips(rank);
        return world.tableOf(ranking.texture(rank)).growthBytes(from, from + 1);
    }
}
