package dev.mipscope.diagnostics.report;

import static dev.mipscope.base.Units.toMegabytes;
import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.percent;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.BlurriestMoments.Blame;
import dev.mipscope.diagnostics.analysis.BlurriestMoments.Moment;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.diagnostics.analysis.TraceTimeline;
import dev.mipscope.diagnostics.analysis.TraceTimeline.Mark;
import dev.mipscope.diagnostics.analysis.TraceTimeline.Sample;
import dev.mipscope.diagnostics.report.Chart.Stroke;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The sections of a trace's report that follow time: the timeline, and the blurriest moments that are marked on it. */
record TimeSections(TraceFindings findings, TextureCards cards) {
    /** The height of the chart of the pool. */
    private static final int POOL_PIXELS = 220;

    /** The height of the chart of sharpness. */
    private static final int SHARPNESS_PIXELS = 140;

    Html timeline() {
        TraceTimeline timeline = findings.recorded().timeline;
        if (timeline.samples().size() < 2) {
            return Html.NOTHING;
        }
        Axis time = Axis.upTo(findings.facts().summary().seconds(), " s");
        List<Mark> marks = timeline.marks();
        Html commands = new HtmlTable<>(marks)
                .number("Mark", mark -> marks.indexOf(mark) + 1)
                .number("From", mark -> ReportFormats.seconds(mark.seconds()))
                .words(
                        "Commands",
                        mark -> Html.join(
                                mark.commands().stream().map(Html::code).toList(),
                                mark.more() > 0 ? "and " + mark.more() + " more" : ""))
                .html();
        return Html.join(
                Html.paragraph(
                        "The run as it was recorded.",
                        Double.isNaN(timeline.meanSharpPercent())
                                ? ""
                                : " With its cuts, but not its idle time, it was "
                                        + percent(timeline.meanSharpPercent()) + " sharp on average.",
                        marks.isEmpty() ? "" : " Numbers mark the commands that ran."),
                pool(timeline, time).html(POOL_PIXELS),
                Double.isNaN(timeline.worst().sharpPercent())
                        ? Html.NOTHING
                        : sharpness(timeline, time).html(SHARPNESS_PIXELS),
                marks.isEmpty() ? Html.NOTHING : Html.folded("The commands", commands));
    }

    Html moments() {
        List<Moment> moments = findings.recorded().moments.worst();
        if (!findings.isMeasured() || moments.isEmpty()) {
            return Html.NOTHING;
        }
        return Html.join(
                Html.paragraph("Paste a Camera line to stand there. Blur from loading or fading will have passed by the"
                        + " time you look; blur for want of room stays."),
                IntStream.range(0, moments.size())
                        .mapToObj(i -> moment(i, moments.get(i)))
                        .toList());
    }

    private static Chart pool(TraceTimeline timeline, Axis time) {
        List<Sample> samples = timeline.samples();
        Sample worst = timeline.worst();
        long highestBytes = Math.max(worst.usedBytes(), worst.demandBytes());
        // A limit far above everything else would flatten the rest.
        long topBytes =
                worst.limitBytes() <= 4 * highestBytes ? Math.max(highestBytes, worst.limitBytes()) : highestBytes;
        Axis sizes = Axis.past(toMegabytes(topBytes), " MB");
        Chart chart = new Chart("The pool", time, sizes)
                .line("Used", Stroke.FILLED, samples, Sample::seconds, sample -> toMegabytes(sample.usedBytes()))
                .line("Wanted", Stroke.DASHED, samples, Sample::seconds, sample -> toMegabytes(sample.demandBytes()))
                .line("Limit", Stroke.DOTTED, samples, Sample::seconds, sample -> {
                    double limit = toMegabytes(sample.limitBytes());
                    return limit == 0 || limit > sizes.most() ? Double.NaN : limit;
                });
        List<Mark> marks = timeline.marks();
        for (int i = 0; i < marks.size(); i++) {
            Mark mark = marks.get(i);
            chart.rule(mark.seconds(), Integer.toString(i + 1), String.join("; ", mark.commands()));
        }
        return chart;
    }

    private Chart sharpness(TraceTimeline timeline, Axis time) {
        Chart chart = new Chart(
                        "Sharpness", time, Axis.percentFrom(timeline.worst().sharpPercent()))
                .line("Sharp pixels", Stroke.GREEN, timeline.samples(), Sample::seconds, Sample::sharpPercent);
        List<Moment> moments = findings.recorded().moments.worst();
        for (int i = 0; i < moments.size(); i++) {
            Moment moment = moments.get(i);
            chart.badge(moment.seconds(), moment.sharpPercent(), Formats.letter(i), title(moment));
        }
        return chart;
    }

    private Html moment(int index, Moment moment) {
        List<Html> parts = new ArrayList<>();
        if (!findings.isSnapshot()) {
            parts.add(Html.heading(Html.letter(index), title(moment)));
        }
        if (!moment.camera().isEmpty()) {
            parts.add(Html.lines(List.of(moment.camera())));
        }
        if (!moment.blamed().isEmpty()) {
            parts.add(new HtmlTable<>(moment.blamed())
                    .texture(cards, Blame::texture)
                    .number("Blurs", blame -> ReportFormats.shareOfPicture(blame.blurryPercent()))
                    .number("Showed", blame -> blame.texture().size(blame.shownMips()))
                    .number("Needed", blame -> blame.texture().size(blame.neededMips()))
                    .words("Why", blame -> blame.cause().words)
                    .html());
        }
        int unlisted = moment.shortTextures() - moment.blamed().size();
        if (unlisted > 0) {
            parts.add(Html.note("And " + count(unlisted, "more texture") + "."));
        }
        return Html.join(parts);
    }

    private static String title(Moment moment) {
        return percent(moment.sharpPercent()) + " sharp at " + ReportFormats.seconds(moment.seconds());
    }
}
