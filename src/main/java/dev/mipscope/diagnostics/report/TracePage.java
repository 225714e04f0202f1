package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.percent;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.trace.TraceReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lays out the HTML report on a trace, or on a snapshot of the present moment. */
final class TracePage {
    private TracePage() {}

    static String of(TraceFindings findings, TextureCards cards) {
        TraceVerdict verdict = new TraceVerdict(findings);
        TextureSections textures = new TextureSections(findings, cards);
        TimeSections time = new TimeSections(findings, cards);
        boolean isSnapshot = findings.isSnapshot();
        String subject =
                findings.name().map(Path::getFileName).map(Path::toString).orElse("the present moment");
        Html opening = Html.join(
                facts(findings),
                Html.each("<p class=\"warning\">%s</p>\n", warnings(findings, verdict)),
                Html.of("<dl class=\"tiles\">%s</dl>\n", tiles(findings)),
                Html.of("<ul>%s</ul>\n", Html.each("<li>%s</li>\n", verdict.points())));
        return new ReportPage(subject, verdict.headline(), opening)
                .section("pool", "Pool size", PoolSection.of(findings))
                .section("timeline", "Timeline", isSnapshot ? Html.NOTHING : time.timeline())
                .section("blur", isSnapshot ? "What is blurry" : "Blurriest moments", time.moments())
                .section("thrash", "Thrashing", textures.thrashing())
                .section("oversized", "Larger than needed", textures.oversized())
                .section("forced", "Forced and LastRenderTime", textures.forcedMemory())
                .section("cuts", "Cuts", CutSection.of(findings, cards))
                .toString();
    }

    private static Html facts(TraceFindings findings) {
        TraceSummary summary = findings.facts().summary();
        String length = ReportFormats.seconds(summary.seconds()) + " · " + count(summary.frames(), "frame") + " · ";
        return Html.note(
                findings.isSnapshot() ? "" : length,
                count(summary.textures(), "texture"),
                " · anisotropy " + findings.anisotropy(),
                findings.isMeasured()
                        ? ". A pixel is sharp when every allowed mip that it would read is resident and faded in."
                        : "");
    }

    private static List<String> warnings(TraceFindings findings, TraceVerdict verdict) {
        List<String> warnings = new ArrayList<>(verdict.caveats());
        if (findings.facts().ending() != TraceReader.Ending.STOPPED) {
            warnings.add("The trace " + findings.facts().fault() + " at "
                    + ReportFormats.seconds(findings.facts().summary().seconds()) + ". All before that is used.");
        }
        return warnings;
    }

    private static List<Html> tiles(TraceFindings findings) {
        List<Html> tiles = new ArrayList<>();
        findings.recommended()
                .ifPresent(
                        best -> tiles.add(tile(ReportFormats.poolSize(best.poolMb()), "smallest pool that is enough")));
        findings.budgetFit().ifPresent(budgetFit -> {
            Judgement judged = budgetFit.uncut().judgement();
            String pool = " in " + Formats.number(budgetFit.budgetMb()) + "\u00A0MB";
            judged.worstView().ifPresent(view -> tiles.add(tile(percent(view.percent()), "worst view" + pool)));
            if (judged.hasMotion()) {
                tiles.add(tile(percent(judged.motionPercent()), "motion" + pool));
            }
        });
        findings.sizing()
                .estimateOnly()
                .ifPresent(estimate ->
                        tiles.add(tile(ReportFormats.poolSize(estimate.poolMb()), "pool for the estimate alone")));
        return tiles;
    }

    private static Html tile(String figure, String meaning) {
        return Html.of("<div><dt>%s</dt><dd>%s</dd></div>", meaning, figure);
    }
}
