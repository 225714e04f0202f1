package dev.mipscope.diagnostics.analysis;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.diagnostics.analysis.BudgetFit.Trial;
import dev.mipscope.diagnostics.analysis.CutChooser.Choice;
import dev.mipscope.diagnostics.trace.PoolSizing;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.replay.Judgement.SettledView;
import dev.mipscope.streaming.trace.TraceException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Looks for cuts that help a pool which is too small, and checks them by replaying the trace. The streamer shares out
 * the pool afresh for each picture, whereas a cut withholds mips from every picture. So most cuts only do harm, and
 * those are not advised.
 */
final class TraceCutSearch {
    /**
     * How often cuts are chosen before the search gives up. After cuts, other pictures may have the largest demand, so
     * the first choice may not be enough.
     */
    static final int MOST_ATTEMPTS = 8;

    /** A difference in sharpness below this would not show in the report. */
    private static final double SLACK_PERCENT = 0.01;

    private final RecordedRun recorded;
    private final TraceCoverage coverage;
    private final CutLines lines;
    private final Sweep sweep;
    private final PoolSizing sizing;
    private final double budgetMb;
    private final Path scratchIni;

    /** {@code scratchIni} is a temporary file for the ini lines of each trial. */
    TraceCutSearch(RecordedRun recorded, Sweep sweep, PoolSizing sizing, double budgetMb, Path scratchIni) {
        this.recorded = recorded;
        this.coverage = recorded.coverage();
        this.lines = new CutLines(recorded.playback.config(), recorded.playback.everyTexture());
        this.sweep = sweep;
        this.sizing = sizing;
        this.budgetMb = budgetMb;
        this.scratchIni = scratchIni;
    }

    /**
     * Judges the budget and, if it is too small, tries first the cuts that no pixel would see and then others.
     *
     * @param mayCutReadMips whether to try cutting mips that pixels read. Such cuts can at best match the uncut picture
     *     on this flight, and may blur other flights, so only a user who names a budget gets them
     */
    BudgetFit find(boolean mayCutReadMips) throws TraceException, IOException {
        Trial uncut = trial(List.of(), "", sweep.at(budgetMb));
        if (uncut.enough() || uncut.judgement().isUnknown()) {
            return new BudgetFit(uncut, Optional.empty(), Optional.empty(), 0);
        }
        Budget budget = uncut.point().outcome().stats().budget();
        long roomBytes = budget.limitBytes() - budget.marginBytes();
        List<DemandPeaks.Peak> peaks = new ArrayList<>(recorded.peaks.all());

        List<TextureCut> unread = choose(peaks, coverage::neededMips, roomBytes).cuts();
        Optional<Trial> invisible = Optional.ofNullable(unread.isEmpty() ? null : run(unread))
                .filter(trial -> isBlurrierSomewhere(uncut, trial) && !isBlurrierSomewhere(trial, uncut));
        if (!mayCutReadMips || invisible.filter(Trial::enough).isPresent()) {
            return new BudgetFit(uncut, invisible, Optional.empty(), 0);
        }
        for (int attempt = 1; ; attempt++) {
            Choice choice = choose(peaks, coverage::leastJudgedMips, roomBytes);
            if (choice.peakBytes() > roomBytes) {
                return new BudgetFit(uncut, invisible, Optional.empty(), choice.peakBytes());
            } else if (choice.cuts().isEmpty()) {
                return new BudgetFit(uncut, invisible, Optional.empty(), 0);
            }
            Trial trial = run(choice.cuts());
            if (isBlurrierSomewhere(trial, invisible.orElse(uncut))) {
                return new BudgetFit(uncut, invisible, Optional.of(trial), 0);
            } else if (trial.enough()) {
                return new BudgetFit(uncut, Optional.of(trial), Optional.empty(), 0);
            }
            DemandPeaks left = DemandPeaks.after(trial.cuts(), sweep, recorded.playback.seconds());
            if (left.mostBytes() <= roomBytes || attempt == MOST_ATTEMPTS) {
                return new BudgetFit(uncut, invisible, Optional.of(trial), 0);
            }
            peaks.addAll(left.all());
        }
    }

    /**
     * Returns whether {@code trial} is blurrier than {@code other}, against the sources, at any view or, if the camera
     * moved, over the whole run.
     */
    private static boolean isBlurrierSomewhere(Trial trial, Trial other) {
        List<SettledView> views = trial.judgement().views();
        List<SettledView> others = other.judgement().views();
        return (trial.judgement().hasMotion()
                        && trial.point().sourceSharpPercent() < other.point().sourceSharpPercent() - SLACK_PERCENT)
                || IntStream.range(0, views.size())
                        .anyMatch(i ->
                                views.get(i).sourcePercent() < others.get(i).sourcePercent() - SLACK_PERCENT);
    }

    private Choice choose(List<DemandPeaks.Peak> peaks, ToIntFunction<TracedTexture> leastMips, long roomBytes) {
        return CutChooser.choose(
                recorded.playback.everyTexture(),
                recorded.needs,
                CutChooser.Harm.BLURRY_OR_NOT,
                peaks,
                texture -> Math.max(lines.leastMips(texture), leastMips.applyAsInt(texture)),
                roomBytes);
    }

    private Trial run(List<TextureCut> cuts) throws TraceException, IOException {
        String ini = "[TextureStreaming]\nPoolSize="
                + BigDecimal.valueOf(budgetMb).stripTrailingZeros().toPlainString() + "\n" + CutLines.sections(cuts);
        try {
            ReplayOverrides overrides = ReplayOverrides.read(Files.writeString(scratchIni, ini), warning -> {});
            return trial(cuts, ini, sweep.with(overrides).at(budgetMb));
        } catch (ConfigException e) {
            throw new TraceException("The cuts cannot be checked: " + e.getMessage(), e);
        }
    }

    private Trial trial(List<TextureCut> cuts, String ini, Point point) {
        boolean enough = point.judgement().isUnknown()
                ? point.peakOverBudgetBytes() == 0
                : point.judgement()
                        .approaches(sizing.wantedPercent(), sizing.unlimited().judgement());
        return new Trial(cuts, ini, point, enough);
    }
}
