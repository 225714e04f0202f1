package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.percent;

import dev.mipscope.diagnostics.analysis.BudgetFit;
import dev.mipscope.diagnostics.analysis.BudgetFit.Trial;
import dev.mipscope.diagnostics.analysis.TextureCut;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.streaming.replay.Judgement;
import java.util.ArrayList;
import java.util.List;

/** The report's section on cuts: how sharp the trace was when replayed with them, and the ini lines to paste. */
final class CutSection {
    private CutSection() {}

    static Html of(TraceFindings findings, TextureCards cards) {
        return findings.budgetFit()
                .filter(fit -> fit.advised().isPresent() || fit.rejected().isPresent())
                .map(fit -> Html.join(
                        Html.paragraph(new TraceVerdict(findings).cuts(fit)),
                        reruns(fit),
                        fit.advised().map(advised -> cuts(advised, cards)).orElse(Html.NOTHING)))
                .orElse(Html.NOTHING);
    }

    /** Lists cuts, for a trace or a survey. */
    static Html table(List<TextureCut> cuts, TextureCards cards) {
        return Html.join(
                new HtmlTable<>(cuts)
                        .texture(cards, TextureCut::texture)
                        .number("From", cut -> cut.texture().size(cut.fromMips()))
                        .number("To", cut -> cut.texture().size(cut.toMips()))
                        .number("Read by", cut -> ReportFormats.shareOfPicture(cut.blurryPercent()))
                        .bars("Saves up to", TextureCut::savedBytes)
                        .stacking()
                        .html(),
                Html.note("Read by is the largest share of any one picture that would read the lost mips."
                        + " A cut holds everywhere, also at places that were not visited."));
    }

    /** Shows the ini lines of some cuts, under a sentence on where they go and the command that tries them. */
    static Html linesToPaste(String whereTheyGo, String command, String ini) {
        return Html.join(
                Html.note(
                        whereTheyGo,
                        " A click selects them all, and ",
                        Html.code(command),
                        " tries them in the program that wrote this page."),
                Html.lines(ini.lines().toList()));
    }

    private static Html cuts(Trial advised, TextureCards cards) {
        return Html.join(
                Html.heading("What they cut"),
                table(advised.cuts(), cards),
                Html.heading("Lines to paste"),
                linesToPaste(
                        "Put them last in your ini file, since a later section wins.", "ApplyCuts", advised.ini()));
    }

    private static Html reruns(BudgetFit budgetFit) {
        List<Trial> trials = new ArrayList<>(List.of(budgetFit.uncut()));
        budgetFit.advised().ifPresent(trials::add);
        budgetFit.rejected().ifPresent(trials::add);
        HtmlTable<Trial> table = new HtmlTable<>(trials)
                .words("Run again with", trial -> title(trial, budgetFit))
                .number("Worst view", trial -> worstView(trial.judgement()));
        if (budgetFit.uncut().judgement().hasMotion()) {
            table.number("Whole run", trial -> percent(trial.point().sourceSharpPercent()));
        }
        return Html.join(
                table.html(), Html.note("This is against the sources, so a mip that is cut counts as missing."));
    }

    private static String title(Trial trial, BudgetFit budgetFit) {
        if (trial.cuts().isEmpty()) {
            return "No cuts";
        }
        return count(trial.cuts().size(), "cut") + (trial.equals(budgetFit.after()) ? ", advised" : ", not advised");
    }

    private static String worstView(Judgement judgement) {
        return judgement.views().isEmpty() ? "unknown" : percent(judgement.worstViewSourcePercent());
    }
}
