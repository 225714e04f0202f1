package dev.mipscope.diagnostics.analysis;

import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.streaming.replay.Judgement;
import java.util.List;
import java.util.Optional;

/**
 * Whether a pool size, the budget, is enough for a trace, and the cuts that help if it is not. {@link TraceCutSearch}
 * finds them.
 *
 * @param uncut the replay in the budget with no cuts
 * @param advised cuts that make neither any view nor the whole run less sharp against the sources than it is uncut
 * @param rejected cuts that were tried to make the budget enough, and that did harm or fell short
 * @param leastBytes the demand that is left after every possible cut if that still exceeds the budget, and otherwise 0
 */
public record BudgetFit(Trial uncut, Optional<Trial> advised, Optional<Trial> rejected, long leastBytes) {
    /**
     * A replay in the budget with some cuts, applied through exactly the ini lines that the report shows.
     *
     * @param enough whether it passes the test by which a pool is recommended or, if no pixels were counted, whether
     *     demand fits
     */
    public record Trial(List<TextureCut> cuts, String ini, Point point, boolean enough) {
        public Judgement judgement() {
            return point.judgement();
        }
    }

    public double budgetMb() {
        return uncut.point().poolMb();
    }

    /** Returns the trial that the user gets by following the report: with the advised cuts, or else uncut. */
    public Trial after() {
        return advised.orElse(uncut);
    }
}
