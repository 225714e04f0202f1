package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.percent;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.Findings;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.trace.TraceReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The report as one HTML file, with no script and nothing to fetch. */
final class ReportPage {
    static final Html NEEDS_PIXELS = Html.note("This needs pixels, and nothing was measured.");

    private record Section(String id, String title, Html content) {}

    private ReportPage() {}

    static String of(Findings findings) {
        Verdict verdict = new Verdict(findings);
        TextureSections textures = new TextureSections(findings);
        TimeSections time = new TimeSections(findings);
        List<Section> sections = new ArrayList<>();
        sections.add(new Section("pool", "Pool size", PoolSection.of(findings)));
        if (!findings.isSnapshot()) {
            sections.add(new Section("timeline", "Timeline", time.timeline()));
        }
        sections.add(
                new Section("blur", findings.isSnapshot() ? "What is blurry" : "Blurriest moments", time.moments()));
        if (!findings.isSnapshot()) {
            sections.add(new Section("thrash", "Thrashing", textures.thrashing()));
        }
        sections.add(new Section("oversized", "Larger than needed", textures.oversized()));
        sections.add(new Section("forced", "Forced and LastRenderTime", textures.forcedMemory()));
        sections.add(new Section("cuts", "Cuts", CutSection.of(findings)));
        String name = findings.name().map(Path::getFileName).map(Path::toString).orElse("the present moment");
        return Html.of(
                        """
                        <!DOCTYPE html>
                        <html lang="en">
                        <head>
                        <meta charset="utf-8">
                        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                        <meta name="viewport" content="width=device-width, initial-scale=1">
                        <title>Mipscope report on %s</title>
                        <style>
                        %s</style>
                        </head>
                        <body>
                        <header>
                        <p class="note">Mipscope report on <bdi>%s</bdi></p>
                        <h1>%s</h1>
                        %s%s<dl class="tiles">%s</dl>
                        <ul>%s</ul>
                        <nav>%s</nav>
                        </header>
                        <main>
                        %s</main>
                        </body>
                        </html>
                        """,
                        name,
                        Stylesheet.CSS,
                        name,
                        verdict.headline().replace(" MB", "\u00A0MB"),
                        facts(findings),
                        each("<p class=\"warning\">%s</p>\n", warnings(findings, verdict)),
                        tiles(findings),
                        each("<li>%s</li>\n", verdict.points()),
                        sections.stream()
                                .map(section -> Html.of("<a href=\"#%s\">%s</a>", section.id(), section.title()))
                                .toList(),
                        sections.stream()
                                .map(section -> Html.of(
                                        "<section id=\"%s\"><h2>%s</h2>\n%s</section>\n",
                                        section.id(), section.title(), section.content()))
                                .toList())
                .toString();
    }

    private static Html facts(Findings findings) {
        TraceSummary summary = findings.facts().summary();
        String length = Verdict.seconds(summary.seconds()) + " · " + count(summary.frames(), "frame") + " · ";
        return Html.note(
                findings.isSnapshot() ? "" : length,
                count(summary.textures(), "texture"),
                " · anisotropy " + findings.anisotropy(),
                findings.isMeasured()
                        ? ". A pixel is sharp when every allowed mip that it would read is resident and faded in."
                        : "");
    }

    private static List<String> warnings(Findings findings, Verdict verdict) {
        List<String> warnings = new ArrayList<>(verdict.caveats());
        if (findings.facts().ending() != TraceReader.Ending.STOPPED) {
            warnings.add("The trace " + findings.facts().fault() + " at "
                    + Verdict.seconds(findings.facts().summary().seconds()) + ". All before that is used.");
        }
        return warnings;
    }

    private static List<Html> tiles(Findings findings) {
        List<Html> tiles = new ArrayList<>();
        findings.recommended()
                .ifPresent(best -> tiles.add(tile(Verdict.size(best.poolMb()), "smallest pool that is enough")));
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
                .ifPresent(estimate -> tiles.add(tile(Verdict.size(estimate.poolMb()), "pool for the estimate alone")));
        return tiles;
    }

    private static Html tile(String figure, String meaning) {
        return Html.of("<div><dt>%s</dt><dd>%s</dd></div>", meaning, figure);
    }

    private static List<Html> each(String template, List<String> texts) {
        return texts.stream().map(text -> Html.of(template, text)).toList();
    }
}
