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
     * Returns the smallest PoolSize, in whole MB, that holds a demand as well as the MemoryMargin. The margin takes at
     * most a quarter of a pool, so a third more than the demand is always enough.
     */
    public static long poolMbFor(long demandBytes, Config config) {
        double demandMb = Units.toMegabytes(demandBytes);
        return (long) Math.ceil(Math.min(demandMb + config.askedMarginMb(), demandMb * 4 / 3));
    }

    /**
     * Returns the end of a sentence, from "leaves out" on, which warns that a figure omits the textures whose images
     * could not be opened. Returns nothing if there are no such textures.
     */
    public static Optional<String> leavesOut(List<String> unopened) {
        if (unopened.isEmpty()) {
            return Optional.empty();
        }
        String others = unopened.size() == 1 ? "" : " and " + Formats.count(unopened.size() - 1, "other texture");
        return Optional.of("leaves out " + unopened.get(0) + others + ", whose image could not be opened.");
    }
}
