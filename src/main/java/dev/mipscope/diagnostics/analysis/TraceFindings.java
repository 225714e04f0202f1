package dev.mipscope.diagnostics.analysis;

import dev.mipscope.base.Units;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.diagnostics.trace.PoolSizing;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.diagnostics.trace.TraceFacts;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.trace.TraceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * What the report on a trace presents.
 *
 * @param name the trace as the user knows it; empty for a snapshot of the present moment
 * @param sizing the pool size that the trace needs
 * @param budgetFit how the trace fares in the user's budget, or else in the recorded pool; empty if neither the trace
 *     nor the user gives a budget
 */
public record TraceFindings(
        Optional<Path> name, TraceFacts facts, RecordedRun recorded, PoolSizing sizing, Optional<BudgetFit> budgetFit) {
    public static final int STAGES = 3;

    /** Analyses a trace, and runs {@code stageDone} {@link #STAGES} times on the way. */
    public static TraceFindings gather(
            Optional<Path> name, Sweep sweep, OptionalDouble budgetMb, Path scratchIni, Runnable stageDone)
            throws TraceException, IOException {
        TraceFacts facts = sweep.readFacts();
        RecordedRun recorded = RecordedRun.read(sweep, facts.summary().seconds());
        stageDone.run();
        PoolSizing sizing =
                PoolSizing.find(sweep, facts, List.of(), PoolSizing.USUAL_SHARP_PERCENT, (done, total) -> {});
        stageDone.run();
        double budget =
                budgetMb.orElse(Units.toMegabytes(recorded.playback.budget().poolBytes()));
        Optional<BudgetFit> budgetFit = budget == 0
                ? Optional.empty()
                : Optional.of(
                        new TraceCutSearch(recorded, sweep, sizing, budget, scratchIni).find(budgetMb.isPresent()));
        stageDone.run();
        return new TraceFindings(name, facts.named(name.orElse(facts.file())), recorded, sizing, budgetFit);
    }

    /** Whether the pixels of any view, or of any motion, were counted. */
    public boolean isMeasured() {
        return !sizing.unlimited().judgement().isUnknown();
    }

    public boolean isSnapshot() {
        return name.isEmpty();
    }

    public List<Point> curve() {
        return sizing.curve();
    }

    /**
     * Returns the smallest pool that is 99% sharp or, where no pool is, within a percentage point of an unlimited one.
     * In the second case {@link PoolSizing#recommended} is empty. Scripts rely on both, so they must stay different.
     */
    public Optional<Point> recommended() {
        return sizing.best();
    }

    /**
     * Returns the sharpness to reach: 99, or a percentage point less than an unlimited pool's worst if that is below
     * 99.
     */
    public double goalPercent() {
        Judgement unlimited = sizing.unlimited().judgement();
        return DoubleStream.of(unlimited.worstViewPercent(), unlimited.motionPercent())
                .filter(percent -> percent < sizing.wantedPercent())
                .map(percent -> percent - 1)
                .min()
                .orElse(sizing.wantedPercent());
    }

    /** Returns PoolSize at the end of the trace, where 0 is no limit. */
    public double recordedPoolMb() {
        return Units.toMegabytes(recorded.playback.budget().poolBytes());
    }

    public String anisotropy() {
        return PanelCells.anisotropy(facts.summary().anisotropy());
    }
}
