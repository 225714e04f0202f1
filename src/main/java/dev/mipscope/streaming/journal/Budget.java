package dev.mipscope.streaming.journal;

/**
 * The size of the pool.
 *
 * @param poolBytes 0 for no limit
 * @param marginBytes the part kept out of the plan, so that a resize has room for old and new storage at once
 */
public record Budget(long poolBytes, long marginBytes) {
    /** Returns the most storage that may exist, which is {@code Long.MAX_VALUE} if there is no limit. */
    public long limitBytes() {
        return poolBytes == 0 ? Long.MAX_VALUE : poolBytes;
    }

    /** Returns the pool less its margin, which is what a plan may hand out, or 0 if there is no limit. */
    public long plannedBytes() {
        return Math.max(0, poolBytes - marginBytes);
    }

    /** Returns by how much a demand exceeds the pool less its margin, or 0 if it fits. */
    public long excessBytes(long demandBytes) {
        return Math.max(0, demandBytes - (limitBytes() - marginBytes));
    }
}
