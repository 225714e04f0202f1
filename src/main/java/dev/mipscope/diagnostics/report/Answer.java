package dev.mipscope.diagnostics.report;

import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.Fields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.report.CutChooser.Cut;
import dev.mipscope.diagnostics.report.Fitting.Trial;
import dev.mipscope.diagnostics.report.Moments.Blame;
import dev.mipscope.diagnostics.report.Moments.Moment;
import dev.mipscope.diagnostics.report.Thrashing.Thrasher;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The main findings, for the terminal and as JSON. */
final class Answer {
    private static final int MOST_LISTED = 20;

    private Answer() {}

    static Result of(Findings findings, Path file) {
        Verdict verdict = new Verdict(findings);
        Text text = findings.isSnapshot()
                ? new Text()
                        .heading("Report on the present moment")
                        .row(
                                "Scene",
                                Formats.count(findings.facts().overview().textures(), "texture") + ", anisotropy "
                                        + findings.anisotropy())
                : findings.facts().describe("Report on ");
        text.blank().paragraph(verdict.headline() + ".");
        verdict.points().forEach(text::paragraph);
        verdict.caveats().forEach(text::paragraph);
        return Result.of(fields(findings, file), text.blank().line("Wrote " + file + "."));
    }

    private static Fields fields(Findings findings, Path file) {
        Flight flight = findings.flight();
        boolean measured = findings.isMeasured();
        return findings.facts()
                .fields()
                .putAll(findings.sizing().fields())
                .put("verdict", new Verdict(findings).headline())
                .put("file", file)
                .put("trace", findings.name().orElse(null))
                .put("poolMB", findings.recordedPoolMb())
                .put("peakWantedBytes", flight.mostWantedBytes())
                .put("meanSharpPercent", flight.timeline.meanSharpPercent())
                .put("minSharpPercent", flight.timeline.worst().sharpPercent())
                .put(
                        "recommendedPoolMB",
                        findings.recommended().map(Point::poolMb).orElse(null))
                .put("wantedSharpPercent", findings.goalPercent())
                .put("curve", findings.curve().stream().map(Answer::point).toList())
                .put("blurriest", first(flight.moments.worst(), Answer::moment))
                .put("reloads", flight.thrashing.reloads())
                .put("thrashing", first(flight.thrashing.thrashers(), Answer::thrasher))
                .put("oversizedBytes", measured ? Long.valueOf(flight.oversizedBytes()) : null)
                .put("oversized", first(flight.oversized(), Answer::oversized))
                .put("neverSeen", measured ? names(flight.evidence().unseen()) : null)
                .put("seenOnlyFromAfar", measured ? names(flight.evidence().seenOnlyFromAfar()) : null)
                .put("forced", holdings(flight.forced, measured))
                .put("lastRenderTime", holdings(flight.lastRenderTime, measured))
                .put("budget", findings.fitting().map(Answer::budget).orElse(null));
    }

    private static <T> List<Fields> first(List<T> items, Function<T, Fields> fields) {
        return items.stream().limit(MOST_LISTED).map(fields).toList();
    }

    private static Fields point(Point point) {
        return new Fields()
                .put("poolMB", point.poolMb())
                .put("worstViewSharpPercent", point.judgement().worstViewPercent())
                .put("worstViewSourceSharpPercent", point.judgement().worstViewSourcePercent())
                .put("motionSharpPercent", point.judgement().motionPercent())
                .put("sharpPercent", point.sharpPercent())
                .put("idealSharpPercent", point.outcome().idealPercent())
                .put("sourceSharpPercent", point.sourceSharpPercent())
                .put("peakOverBudgetBytes", Fitting.overBytes(point));
    }

    private static Fields moment(Moment moment) {
        return new Fields()
                .put("seconds", moment.seconds())
                .put("sharpPercent", moment.sharpPercent())
                .put("camera", moment.camera().isEmpty() ? null : moment.camera())
                .put("textures", first(moment.blamed(), Answer::blame));
    }

    private static Fields blame(Blame blame) {
        return named(blame.texture())
                .put("blurryPercent", blame.blurryPercent())
                .put("shownMips", blame.shownMips())
                .put("neededMips", blame.neededMips())
                .put("cause", blame.cause());
    }

    private static Fields thrasher(Thrasher thrasher) {
        return named(thrasher.texture()).put("reloads", thrasher.reloads()).put("reloadedBytes", thrasher.bytes());
    }

    private static Fields oversized(Oversized oversized) {
        return named(oversized.texture())
                .put("mipCount", oversized.texture().chain().mipCount())
                .put("neededMips", oversized.neededMips())
                .put("savedBytes", oversized.savedBytes());
    }

    private static Fields holdings(Holdings holdings, boolean measured) {
        return new Fields()
                .put("textures", holdings.holders().size())
                .put("peakHeldBytes", holdings.total().heldBytes())
                .put("peakUnreadBytes", measured ? Long.valueOf(holdings.total().unreadBytes()) : null);
    }

    private static Fields budget(Fitting fitting) {
        return new Fields()
                .put("poolMB", fitting.budgetMb())
                .put("fitsUncut", fitting.uncut().enough())
                .put("fits", fitting.after().enough())
                .put("before", point(fitting.uncut().outcome()))
                .put("after", point(fitting.after().outcome()))
                .put("cuts", fitting.after().cuts().stream().map(Answer::cut).toList())
                .put("ini", fitting.advised().map(Trial::ini).orElse(null));
    }

    private static Fields cut(Cut cut) {
        return named(cut.texture())
                .put("fromMips", cut.fromMips())
                .put("toMips", cut.toMips())
                .put("savedBytes", cut.savedBytes())
                .put("blurryPercent", cut.blurryPercent());
    }

    private static List<String> names(List<TracedTexture> textures) {
        return textures.stream().map(TracedTexture::name).toList();
    }

    private static Fields named(TracedTexture texture) {
        return new Fields().put("name", texture.name());
    }
}
