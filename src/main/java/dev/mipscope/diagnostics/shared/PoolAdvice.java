package dev.mipscope.diagnostics.shared;

import dev.mipscope.base.Units;
import dev.mipscope.config.Config;
import dev.mipscope.console.text.Formats;
import java.util.List;
import java.util.Optional;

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

    /** Returns the end of a sentence which says that a figure lacks textures whose images are missing, if any are. */
    public static Optional<String> leavesOut(List<String> unopened) {
        if (unopened.isEmpty()) {
            return Optional.empty();
        }
        String others = unopened.size() == 1 ? "" : " and " + Formats.count(unopened.size() - 1, "other texture");
        return Optional.of("leaves out " + unopened.get(0) + others + ", whose image could not be opened.");
    }
}
