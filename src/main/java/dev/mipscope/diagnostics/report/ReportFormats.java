package dev.mipscope.diagnostics.report;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.TextureCut;
import java.util.List;
import java.util.Optional;

/** The figures and phrases that the reports on a trace and on a survey share. */
final class ReportFormats {
    private ReportFormats() {}

    static String poolSize(double poolMb) {
        return Formats.number(poolMb) + " MB";
    }

    static String poolSize(long poolMb) {
        return poolMb + " MB";
    }

    static String seconds(double seconds) {
        return Formats.decimal(seconds, 1) + " s";
    }

    static String percentOrUnknown(double percent) {
        return Double.isNaN(percent) ? "unknown" : Formats.percent(percent);
    }

    /** Formats a share of the picture, so that a tiny share is not rounded to none. */
    static String shareOfPicture(double percent) {
        if (percent == 0) {
            return "none";
        }
        return percent < 0.01 ? "<0.01%" : Formats.percent(percent);
    }

    /** Returns the end of a sentence, such as "goes from 90.00% to 99.50% sharp". */
    static String sharpnessChange(double beforePercent, double afterPercent) {
        String before = Formats.percent(beforePercent);
        String after = Formats.percent(afterPercent);
        return (before.equals(after) ? "stays " : "goes from " + before + " to ") + after + " sharp";
    }

    /** Returns the clause that ends a headline if some images could not be opened, and otherwise an empty text. */
    static String leavingOut(int unopenedImages) {
        return unopenedImages == 0
                ? ""
                : ", leaving out " + Formats.count(unopenedImages, "image") + " that could not be opened";
    }

    /** Returns whether a scene fits, or nothing if it only seems to because an image that could not be opened is left out. */
    static Optional<Boolean> fitsIfKnown(boolean fits, List<String> unopenedImages) {
        return fits && !unopenedImages.isEmpty() ? Optional.empty() : Optional.of(fits);
    }

    static List<JsonFields> cutFields(List<TextureCut> cuts) {
        return cuts.stream()
                .map(cut -> new JsonFields()
                        .put("name", cut.texture().name())
                        .put("fromMips", cut.fromMips())
                        .put("toMips", cut.toMips())
                        .put("maxLODSize", cut.maxSize())
                        .put("savedBytes", cut.savedBytes())
                        .put("blurryPercent", cut.blurryPercent()))
                .toList();
    }
}
