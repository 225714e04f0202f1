package dev.mipscope.diagnostics.shared;

import dev.mipscope.base.Units;
import dev.mipscope.config.Config;

/** Turns a demand into the PoolSize that a user should type. */
public final class PoolAdvice {
    private PoolAdvice() {}

    /**
     * Returns the fewest whole MB that hold a demand beside the margin. The margin takes at most a quarter of a pool,
     * so a third more than the demand is always enough.
     */
    public static long poolMbFor(long demandBytes, Config config) {
        double demandMb = Units.toMegabytes(demandBytes);
        return (long) Math.ceil(Math.min(demandMb + config.askedMarginMb(), demandMb * 4 / 3));
    }
}
