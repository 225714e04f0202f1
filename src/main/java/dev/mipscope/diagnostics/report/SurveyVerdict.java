package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.diagnostics.report.ReportFormats.poolSize;

import dev.mipscope.base.ShortLists;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.analysis.PlatformFit;
import dev.mipscope.diagnostics.survey.SurveyAnswer;
import dev.mipscope.diagnostics.survey.SurveyFile;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.diagnostics.survey.ViewPrices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a survey's report says in sentences: on the page, in the terminal and as JSON. */
record SurveyVerdict(SurveyReport report) {
    String headline() {
        return poolHeadline() + ReportFormats.leavingOut(unopened().size());
    }

    /** Returns the warnings about what the survey cannot tell. */
    List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (!unopened().isEmpty()) {
            caveats.add("These could not be opened, so the whole scene may need a larger pool: "
                    + SurveyAnswer.someOf(unopened()) + ".");
        }
        caveats.addAll(SurveyAnswer.caveats(report.survey(), SurveyFile.of(report.survey())));
        return caveats;
    }

    /** Says in a few words whether the scene fits a platform's pool. */
    static String status(PlatformFit platform) {
        if (platform.poolMb() == 0) {
            return "No limit";
        } else if (platform.fits()) {
            return platform.blursInMotion() ? "Fits, but blurs in motion" : "Fits";
        }
        return platform.cuts()
                .map(cuts -> "Fits with " + count(cuts.all().size(), "cut"))
                .orElse("Does not fit");
    }

    /** Says what a pool that is too small does to the picture, and what the cuts do instead. */
    static String shortfall(PlatformFit platform) {
        ViewPrices uncut = platform.uncut();
        String problem = platform.name() + " takes " + poolSize(uncut.recommendedPoolMb()) + ". In "
                + poolSize(platform.poolMb()) + ", " + Formats.decimal(100 - uncut.coveredPercent(), 0)
                + "% of the views are less than 99% sharp. ";
        if (platform.cuts().isEmpty()) {
            return problem + "No cuts are enough.";
        }
        PlatformFit.Cuts cuts = platform.cuts().get();
        double before = uncut.meanSourcePercent();
        double after = cuts.prices().meanSourcePercent();
        String mean = "against the sources, the mean view " + ReportFormats.sharpnessChange(before, after) + ".";
        return problem + "Cutting " + count(cuts.all().size(), "texture") + " makes it fit"
                + (after < before - 0.01
                        ? ", at a price: " + mean
                                + " Left to choose at each place, the streamer keeps more of the picture sharp."
                        : ": " + mean);
    }

    Result answer(Path file) {
        Text text = new Text().heading("Report on " + report.survey().scene()).paragraph(headline() + ".");
        report.byUrgency().stream()
                .filter(platform -> !platform.fits())
                .forEach(platform -> text.paragraph(shortfall(platform)));
        if (!report.audit().findings().isEmpty()) {
            text.paragraph(
                    "It lists " + count(report.audit().findings().size(), "finding") + " of waste in the textures.");
        }
        return Result.of(
                new JsonFields()
                        .put("file", file)
                        .put("scene", report.survey().scene())
                        .put("verdict", headline())
                        .putEach("profiles", report.platforms(), this::fields)
                        .put("findings", report.audit().findings().size()),
                text.blank().line("Wrote " + file + "."));
    }

    private String poolHeadline() {
        String scene = report.survey().scene();
        List<PlatformFit> judged = report.byUrgency().stream()
                .filter(platform -> platform.poolMb() > 0)
                .toList();
        if (judged.isEmpty()) {
            PlatformFit largest = report.byUrgency().get(0);
            return scene + " takes a pool of " + poolSize(largest.recommendedPoolMb()) + " on " + largest.name();
        }
        List<PlatformFit> failing =
                judged.stream().filter(platform -> !platform.fits()).toList();
        if (failing.isEmpty()) {
            List<String> blurring = judged.stream()
                    .filter(PlatformFit::blursInMotion)
                    .map(PlatformFit::name)
                    .toList();
            if (judged.size() == 1) {
                return scene + " fits " + judged.get(0).name() + (blurring.isEmpty() ? "" : ", but blurs in motion");
            }
            return scene + " fits every platform"
                    + (blurring.isEmpty() ? "" : ", but blurs in motion on " + ShortLists.of(blurring, 2));
        }
        PlatformFit worst = failing.get(0);
        String need = poolSize(worst.recommendedPoolMb()) + " and has " + poolSize(worst.poolMb());
        return failing.size() == 1
                ? scene + " does not fit " + worst.name() + ": it takes " + need
                : scene + " does not fit " + failing.size() + " of " + judged.size() + " platforms: " + worst.name()
                        + " takes " + need;
    }

    private List<String> unopened() {
        return report.survey().textures().stream()
                .filter(texture -> !texture.isOpened())
                .map(SurveyedTexture::name)
                .toList();
    }

    private JsonFields fields(PlatformFit platform) {
        ViewPrices after = platform.cuts().map(PlatformFit.Cuts::prices).orElse(platform.uncut());
        return new JsonFields()
                .put("name", platform.name())
                .put("poolMB", platform.poolMb())
                .put("fitsUncut", ReportFormats.fitsIfKnown(platform.fits(), unopened()))
                .put("fits", ReportFormats.fitsIfKnown(after.fits(), unopened()))
                .put("before", fields(platform.uncut()))
                .put("after", fields(after))
                .put(
                        "cuts",
                        ReportFormats.cutFields(
                                platform.cuts().map(PlatformFit.Cuts::all).orElse(List.of())))
                .put("ini", platform.cuts().map(PlatformFit.Cuts::ini));
    }

    private static JsonFields fields(ViewPrices prices) {
        return new JsonFields()
                .put("recommendedPoolMB", prices.recommendedPoolMb())
                .put("sharpViewsPercent", prices.coveredPercent())
                .put("meanSourceSharpPercent", prices.meanSourcePercent())
                .put("worstViewSourceSharpPercent", prices.leastSourcePercent());
    }
}
