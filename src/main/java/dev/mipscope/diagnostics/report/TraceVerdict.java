package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.console.text.Formats.percent;
import static dev.mipscope.diagnostics.report.ReportFormats.poolSize;
import static dev.mipscope.diagnostics.report.ReportFormats.sharpnessChange;

import dev.mipscope.diagnostics.analysis.BudgetFit;
import dev.mipscope.diagnostics.analysis.BudgetFit.Trial;
import dev.mipscope.diagnostics.analysis.ForcedMemory;
import dev.mipscope.diagnostics.analysis.RecordedRun;
import dev.mipscope.diagnostics.analysis.Thrashing.Thrasher;
import dev.mipscope.diagnostics.analysis.TraceCoverage;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.diagnostics.trace.PoolVerdict;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.replay.Judgement.SettledView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A trace's findings in sentences, for the top of the page and for the terminal. The headline, the recommended pool and
 * the cuts all rest on one test: the one that SweepPool applies.
 */
record TraceVerdict(TraceFindings findings) {
    private static final String NO_PIXELS =
            "No pixels were counted, so this tells only whether the estimate fits. For sharpness,"
                    + " blurry moments, oversized textures and cuts, record in a window or with --device offscreen.";
    private static final String SNAPSHOT =
            "There was no trace, so this is one moment from one place. A recorded flight tells"
                    + " more: Record FILE, fly, and Report again.";

    String headline() {
        return poolHeadline()
                + ReportFormats.leavingOut(findings.facts().summary().unopened().size());
    }

    private String poolHeadline() {
        if (findings.budgetFit().isPresent()) {
            return budgetHeadline(findings.budgetFit().get());
        } else if (!findings.isMeasured()) {
            return "The estimate wants up to " + megabytes(findings.recorded().mostWantedBytes());
        }
        String subject = findings.isSnapshot() ? "This view" : "This trace";
        return findings.recommended()
                .map(best -> subject + " takes a pool of " + poolSize(best.poolMb()))
                .orElse("None of the pools tried is enough");
    }

    private String budgetHeadline(BudgetFit budgetFit) {
        String pool = "pool of " + poolSize(budgetFit.budgetMb());
        if (!findings.isMeasured()) {
            return budgetFit.uncut().enough()
                    ? "The estimate fits a " + pool
                    : "The estimate is " + megabytes(budgetFit.uncut().point().peakOverBudgetBytes()) + " over a "
                            + pool;
        } else if (budgetFit.uncut().enough()) {
            return "A " + pool + " is enough"
                    + (findings.sizing().isReachable() ? "" : ", in that no larger one is much sharper");
        }
        String cuts = budgetFit.after().enough()
                ? ", or " + count(budgetFit.after().cuts().size(), "cut")
                : "";
        return "A " + pool + " is too small"
                + findings.recommended()
                        .map(best -> ": it takes " + poolSize(best.poolMb()) + cuts)
                        .orElse("");
    }

    /** Returns the warnings about what the report itself cannot tell. */
    List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (findings.isSnapshot()) {
            caveats.add(SNAPSHOT);
        }
        if (!findings.isMeasured()) {
            caveats.add(NO_PIXELS);
        }
        poolVerdict().unopened().ifPresent(caveats::add);
        poolVerdict().withheld().ifPresent(caveats::add);
        poolVerdict().uncounted().ifPresent(caveats::add);
        if (findings.recorded().playback.differsFromRecording()) {
            caveats.add("The planner has changed since this was recorded. Causes and stream types are today's.");
        }
        return caveats;
    }

    /** Returns the grounds for the headline, and then the other findings. */
    List<String> points() {
        RecordedRun recorded = findings.recorded();
        List<String> points = new ArrayList<>();
        if (findings.isMeasured()) {
            points.add(poolVerdict().recommendation());
            findings.budgetFit().ifPresent(budgetFit -> points.add(inBudget(budgetFit) + " " + cuts(budgetFit)));
        }
        poolVerdict().estimateOnly().ifPresent(points::add);
        points.add(poolVerdict().grounds() + notCovered());
        List<Thrasher> thrashers = recorded.thrashing.thrashers();
        if (!thrashers.isEmpty()) {
            points.add(count(thrashers.size(), "texture") + " thrashed: "
                    + count(recorded.thrashing.reloads(), "reload")
                    + " read "
                    + megabytes(thrashers.stream().mapToLong(Thrasher::bytes).sum()) + " again.");
        }
        for (ForcedMemory forcedMemory : List.of(recorded.forced, recorded.lastRenderTime)) {
            if (!forcedMemory.holders().isEmpty()) {
                points.add(forcedMemory(forcedMemory));
            }
        }
        return points;
    }

    String cuts(BudgetFit budgetFit) {
        if (!findings.isMeasured()) {
            return "Nothing is cut, since with no pixels counted nobody can tell what a cut would blur.";
        } else if (budgetFit.uncut().enough()) {
            return "Nothing needs cutting.";
        } else if (budgetFit.advised().isPresent()) {
            Trial advised = budgetFit.advised().get();
            return "Cutting " + count(advised.cuts().size(), "texture")
                    + (advised.enough() ? " makes it enough" : " helps but is not enough")
                    + ", and leaves no view blurrier: against the sources, "
                    + change(budgetFit.uncut(), advised, Comparator.reverseOrder()) + ".";
        } else if (budgetFit.rejected().isPresent()) {
            Trial rejected = budgetFit.rejected().get();
            return "No cuts are advised, as the streamer does as well or better without: with the "
                    + count(rejected.cuts().size(), "cut") + " that fit, "
                    + change(budgetFit.uncut(), rejected, Comparator.naturalOrder()) + " against the sources.";
        } else if (budgetFit.leastBytes() > 0) {
            return "No cuts are enough: with every cut that the trace can vouch for, "
                    + megabytes(budgetFit.leastBytes()) + " is still needed.";
        }
        return "No cut would make it sharper.";
    }

    String forcedMemory(ForcedMemory forcedMemory) {
        ForcedMemory.Cost total = forcedMemory.total();
        return count(forcedMemory.holders().size(), forcedMemory.type + " texture") + " held up to "
                + megabytes(total.heldBytes())
                + (findings.isMeasured()
                        ? ", and up to " + megabytes(total.unreadBytes()) + " that no pixel read."
                        : ".");
    }

    private String inBudget(BudgetFit budgetFit) {
        Judgement judged = budgetFit.uncut().judgement();
        List<String> parts = new ArrayList<>();
        judged.worstView().ifPresent(view -> parts.add("the worst view is " + percent(view.percent()) + " sharp"));
        if (judged.hasMotion()) {
            parts.add("motion is " + percent(judged.motionPercent()) + " sharp");
        }
        // Sharpness need not rise steadily with the pool, so a budget may disagree with the recommendation.
        boolean contradictsRecommendation = findings.recommended()
                .filter(best -> budgetFit.uncut().enough() == (budgetFit.budgetMb() < best.poolMb()))
                .isPresent();
        return "In " + poolSize(budgetFit.budgetMb()) + ", " + String.join(" and ", parts) + "."
                + (contradictsRecommendation ? " That size lies between those that the search tried." : "");
    }

    /**
     * Describes how sharpness changes from one trial to another, at the view whose change comes first in {@code order}:
     * natural order picks the greatest loss, and reverse order the greatest gain. If that view does not change, it
     * describes the whole run or the worst view.
     */
    private static String change(Trial from, Trial to, Comparator<Double> order) {
        List<SettledView> before = from.judgement().views();
        List<SettledView> after = to.judgement().views();
        Optional<Integer> view = IntStream.range(0, before.size())
                .boxed()
                .min(Comparator.comparing(
                        i -> after.get(i).sourcePercent() - before.get(i).sourcePercent(), order))
                .filter(i -> after.get(i).sourcePercent() != before.get(i).sourcePercent());
        if (view.isPresent()) {
            return "one view "
                    + sharpnessChange(
                            before.get(view.get()).sourcePercent(),
                            after.get(view.get()).sourcePercent());
        }
        return from.judgement().hasMotion()
                ? "the run "
                        + sharpnessChange(
                                from.point().sourceSharpPercent(), to.point().sourceSharpPercent())
                : "the worst view stays " + percent(to.judgement().worstViewSourcePercent()) + " sharp";
    }

    /** Says which textures the trace cannot judge, in a sentence that starts with a space, or returns an empty text. */
    private String notCovered() {
        TraceCoverage coverage = findings.recorded().coverage();
        List<String> parts = new ArrayList<>();
        if (!coverage.unseen().isEmpty()) {
            parts.add(count(coverage.unseen().size(), "texture") + " that no pixel showed");
        }
        if (!coverage.seenOnlyFromAfar().isEmpty()) {
            parts.add(
                    "a close look at " + count(coverage.seenOnlyFromAfar().size(), "texture") + " seen only from afar");
        }
        return parts.isEmpty() || !findings.isMeasured()
                ? ""
                : " It does not cover " + String.join(", or ", parts) + ".";
    }

    private PoolVerdict poolVerdict() {
        return new PoolVerdict(findings.sizing());
    }
}
