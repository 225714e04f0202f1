package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.console.text.Formats.number;
import static dev.mipscope.console.text.Formats.percent;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.report.Fitting.Trial;
import dev.mipscope.diagnostics.report.Thrashing.Thrasher;
import dev.mipscope.diagnostics.trace.PoolVerdict;
import java.util.ArrayList;
import java.util.List;

/** The findings in sentences, for the top of the page and for the terminal. */
record Verdict(Findings findings) {
    static final String NO_PIXELS =
            "Nothing was measured, so this tells only whether demand fits. For sharpness, blurry"
                    + " moments and oversized textures, record in a window or with --device offscreen.";
    static final String SNAPSHOT = "There was no trace, so this is one moment from one place. A recorded flight tells"
            + " more: Record FILE, fly, and Report again.";

    static String seconds(double seconds) {
        return Formats.decimal(seconds, 1) + " s";
    }

    String headline() {
        double poolMb = findings.recordedPoolMb();
        String pool = poolMb == 0 ? "an unlimited pool" : "a pool of " + number(poolMb) + " MB";
        Timeline timeline = findings.flight().timeline;
        if (Double.isNaN(timeline.meanSharpPercent())) {
            return "Textures " + (findings.isSnapshot() ? "want " : " wanted up to ")
                    + megabytes(findings.flight().peaks.mostBytes()) + ", with " + pool;
        }
        return "The picture " + (findings.isSnapshot() ? "is " : "was ") + percent(timeline.meanSharpPercent())
                + (findings.isSnapshot() ? " sharp in " : " sharp on average, in ") + pool;
    }

    /** What limits the report itself. */
    List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (findings.isSnapshot()) {
            caveats.add(SNAPSHOT);
        }
        if (!findings.isMeasured()) {
            caveats.add(NO_PIXELS);
        }
        if (findings.flight().playback.differsFromRecording()) {
            caveats.add("The planner has changed since this was recorded. Causes and stream types are today's.");
        }
        return caveats;
    }

    List<String> points() {
        Flight flight = findings.flight();
        List<String> points = new ArrayList<>();
        if (findings.isMeasured()) {
            points.add(pool());
        }
        findings.fitting().ifPresent(fitting -> points.add(budget(fitting)));
        if (!flight.oversized().isEmpty()) {
            points.add("Shrinking " + count(flight.oversized().size(), "texture") + " to what pixels needed would save "
                    + megabytes(flight.oversizedBytes()) + ".");
        }
        List<Thrasher> thrashers = flight.thrashing.thrashers();
        if (!thrashers.isEmpty()) {
            points.add(count(thrashers.size(), "texture") + " thrashed: " + count(flight.thrashing.reloads(), "reload")
                    + " read "
                    + megabytes(thrashers.stream().mapToLong(Thrasher::bytes).sum()) + " again.");
        }
        for (Holdings holdings : List.of(flight.forced, flight.lastRenderTime)) {
            if (!holdings.holders().isEmpty()) {
                points.add(holdings(holdings));
            }
        }
        return points;
    }

    String pool() {
        return String.join(" ", new PoolVerdict(findings.sizing()).paragraphs());
    }

    String budget(Fitting fitting) {
        long marginBytes = fitting.uncut().outcome().stats().budget().marginBytes();
        String budget =
                "a budget of " + number(fitting.budgetMb()) + " MB" + (marginBytes > 0 ? " with its margin" : "");
        long overBytes = Fitting.overBytes(fitting.uncut());
        if (overBytes == 0) {
            return "Demand fits " + budget + " with no cuts.";
        }
        String over = "Demand is " + megabytes(overBytes) + " over " + budget + ". ";
        if (fitting.all().isEmpty()) {
            return over + "No LODBias is enough: with every cut made, " + megabytes(fitting.leastBytes())
                    + " is still wanted.";
        }
        Trial trial = fitting.all().get();
        long leftBytes = Fitting.overBytes(trial.outcome());
        String cuts = "Cutting " + count(trial.cuts().size(), "texture")
                + (leftBytes == 0 ? " makes it fit" : " brings that down to " + megabytes(leftBytes));
        return !findings.isMeasured()
                ? over + cuts + "."
                : over + cuts + ", and the picture is then "
                        + percent(trial.outcome().sourceSharpPercent()) + " sharp against the sources; uncut it is "
                        + percent(fitting.uncut().sourceSharpPercent()) + ".";
    }

    String holdings(Holdings holdings) {
        Holdings.Cost total = holdings.total();
        return count(holdings.holders().size(), holdings.type + " texture") + " held up to "
                + megabytes(total.heldBytes())
                + (findings.isMeasured()
                        ? ", and up to " + megabytes(total.unreadBytes()) + " that no pixel read."
                        : ".");
    }
}
