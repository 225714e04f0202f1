package dev.mipscope.diagnostics.report;

import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.analysis.BlurriestMoments.Blame;
import dev.mipscope.diagnostics.analysis.BlurriestMoments.Moment;
import dev.mipscope.diagnostics.analysis.BudgetFit;
import dev.mipscope.diagnostics.analysis.BudgetFit.Trial;
import dev.mipscope.diagnostics.analysis.ForcedMemory;
import dev.mipscope.diagnostics.analysis.OversizedTexture;
import dev.mipscope.diagnostics.analysis.RecordedRun;
import dev.mipscope.diagnostics.analysis.Thrashing.Thrasher;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.diagnostics.analysis.TracedTexture;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The answer of Report on a trace: its main findings, for the terminal and as JSON. */
final class TraceAnswer {
    private static final int MOST_LISTED = 20;

    private TraceAnswer() {}

    static Result of(TraceFindings findings, Path file) {
        TraceVerdict verdict = new TraceVerdict(findings);
        Text text = findings.isSnapshot()
                ? new Text()
                        .heading("Report on the present moment")
                        .row(
                                "Scene",
                                Formats.count(findings.facts().summary().textures(), "texture") + ", anisotropy "
                                        + findings.anisotropy())
                : findings.facts().describe("Report on ");
        text.blank().paragraph(verdict.headline() + ".");
        verdict.points().forEach(text::paragraph);
        verdict.caveats().forEach(text::paragraph);
        return Result.of(fields(findings, file), text.blank().line("Wrote " + file + "."));
    }

    private static JsonFields fields(TraceFindings findings, Path file) {
        RecordedRun recorded = findings.recorded();
        boolean measured = findings.isMeasured();
        List<String> unopened = findings.facts().summary().unopened();
        return findings.facts()
                .fields()
                .putAll(findings.sizing().fields())
                .put("verdict", new TraceVerdict(findings).headline())
                .put("file", file)
                .put("trace", findings.name())
                .put("poolMB", findings.recordedPoolMb())
                .put("peakWantedBytes", recorded.mostWantedBytes())
                .put("meanSharpPercent", recorded.timeline.meanSharpPercent())
                .put("minSharpPercent", recorded.timeline.worst().sharpPercent())
                .put("recommendedPoolMB", findings.recommended().map(Point::poolMb))
                .put("wantedSharpPercent", findings.goalPercent())
                .putEach("curve", findings.curve(), Point::fields)
                .put("blurriest", first(recorded.moments.worst(), TraceAnswer::moment))
                .put("reloads", recorded.thrashing.reloads())
                .put("thrashing", first(recorded.thrashing.thrashers(), TraceAnswer::thrasher))
                .put("oversizedBytes", measured ? recorded.oversizedBytes() : null)
                .put("oversized", first(recorded.oversized(), TraceAnswer::oversized))
                .put("neverSeen", measured ? names(recorded.coverage().unseen()) : null)
                .put("seenOnlyFromAfar", measured ? names(recorded.coverage().seenOnlyFromAfar()) : null)
                .put("forced", forcedMemory(recorded.forced, measured))
                .put("lastRenderTime", forcedMemory(recorded.lastRenderTime, measured))
                .put("budget", findings.budgetFit().map(fit -> budget(fit, unopened)));
    }

    private static <T> List<JsonFields> first(List<T> items, Function<T, JsonFields> fields) {
        return items.stream().limit(MOST_LISTED).map(fields).toList();
    }

    private static JsonFields moment(Moment moment) {
        return new JsonFields()
                .put("seconds", moment.seconds())
                .put("sharpPercent", moment.sharpPercent())
                .put("camera", moment.camera().isEmpty() ? null : moment.camera())
                .put("textures", first(moment.blamed(), TraceAnswer::blame));
    }

    private static JsonFields blame(Blame blame) {
        return named(blame.texture())
                .put("blurryPercent", blame.blurryPercent())
                .put("shownMips", blame.shownMips())
                .put("neededMips", blame.neededMips())
                .put("cause", blame.cause());
    }

    private static JsonFields thrasher(Thrasher thrasher) {
        return named(thrasher.texture()).put("reloads", thrasher.reloads()).put("reloadedBytes", thrasher.bytes());
    }

    private static JsonFields oversized(OversizedTexture oversized) {
        return named(oversized.texture())
                .put("mipCount", oversized.texture().chain().mipCount())
                .put("neededMips", oversized.neededMips())
                .put("savedBytes", oversized.savedBytes());
    }

    private static JsonFields forcedMemory(ForcedMemory forcedMemory, boolean measured) {
        return new JsonFields()
                .put("textures", forcedMemory.holders().size())
                .put("peakHeldBytes", forcedMemory.total().heldBytes())
                .put("peakUnreadBytes", measured ? forcedMemory.total().unreadBytes() : null);
    }

    private static JsonFields budget(BudgetFit budgetFit, List<String> unopened) {
        return new JsonFields()
                .put("poolMB", budgetFit.budgetMb())
                .put("fitsUncut", ReportFormats.fitsIfKnown(budgetFit.uncut().enough(), unopened))
                .put("fits", ReportFormats.fitsIfKnown(budgetFit.after().enough(), unopened))
                .put("before", budgetFit.uncut().point().fields())
                .put("after", budgetFit.after().point().fields())
                .put("cuts", ReportFormats.cutFields(budgetFit.after().cuts()))
                .put("ini", budgetFit.advised().map(Trial::ini));
    }

    private static List<String> names(List<TracedTexture> textures) {
        return textures.stream().map(TracedTexture::name).toList();
    }

    private static JsonFields named(TracedTexture texture) {
        return new JsonFields().put("name", texture.name());
    }
}
