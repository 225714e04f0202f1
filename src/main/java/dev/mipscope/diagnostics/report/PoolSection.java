package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.console.text.Formats.percent;
import static dev.mipscope.diagnostics.report.ReportFormats.percentOrUnknown;
import static dev.mipscope.diagnostics.report.ReportFormats.poolSize;

import dev.mipscope.base.Units;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.diagnostics.report.Chart.Stroke;
import dev.mipscope.diagnostics.trace.PoolVerdict;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.streaming.replay.Judgement;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The report's section on pool size, with the curve of the sweep. */
final class PoolSection {
    private static final int HEIGHT_PIXELS = 260;

    private PoolSection() {}

    static Html of(TraceFindings findings) {
        List<Point> curve = findings.curve();
        Axis pools = Axis.past(curve.get(curve.size() - 1).poolMb(), " MB");
        Chart chart = findings.isMeasured() ? sharpness(findings, pools) : excess(curve, pools);
        if (findings.recordedPoolMb() > 0 && findings.recordedPoolMb() <= pools.most()) {
            chart.rule(
                    findings.recordedPoolMb(), "as run: " + poolSize(findings.recordedPoolMb()), "The recorded pool");
        }
        HtmlTable<Point> table = new HtmlTable<>(curve).number("Pool", point -> poolSize(point.poolMb()));
        if (findings.isMeasured()) {
            table.number(
                            "Worst view",
                            point -> percentOrUnknown(point.judgement().worstViewPercent()))
                    .number(
                            "Of sources",
                            point -> percentOrUnknown(point.judgement().worstViewSourcePercent()))
                    .number(
                            "Motion",
                            point -> percentOrUnknown(point.judgement().motionPercent()))
                    .number("Whole run", point -> percent(point.sharpPercent()))
                    .number("Ideal", point -> percent(point.outcome().idealPercent()))
                    .number("Least", point -> percent(point.minSharpPercent()));
        }
        table.megabytes("Peak over budget", Point::peakOverBudgetBytes)
                .number("Reloads", point -> point.outcome().reloads());
        return Html.join(
                findings.isMeasured()
                        ? Html.paragraph(new PoolVerdict(findings.sizing()).recommendation())
                        : Html.NOTHING,
                chart.html(HEIGHT_PIXELS),
                Html.note(
                        "Each point is a whole streamer that lives through the trace again, from a settled start.",
                        findings.isMeasured()
                                ? " A pool is judged on its worst view and on its motion. The figures also have the mean of the whole run, beside an ideal that spends the pool on each picture alone, with instant loads."
                                : " Sharpness and its ideal need pixels."),
                worstView(findings),
                Html.folded("The figures", table.html()));
    }

    /** Gives the camera command for the worst view, if the budget is too small. */
    private static Html worstView(TraceFindings findings) {
        return findings.budgetFit()
                .filter(budgetFit -> !budgetFit.uncut().enough())
                .flatMap(budgetFit -> budgetFit.uncut().judgement().worstView())
                .filter(worst -> worst.percent() < 100 && !worst.view().camera().isEmpty())
                .map(worst -> Html.join(
                        Html.paragraph("The worst view in the budget, at " + percent(worst.percent()) + " sharp:"),
                        Html.lines(List.of(worst.view().camera()))))
                .orElse(Html.NOTHING);
    }

    private static Chart sharpness(TraceFindings findings, Axis pools) {
        List<Point> curve = findings.curve();
        ToDoubleFunction<Point> worstView = point -> point.judgement().worstViewPercent();
        ToDoubleFunction<Point> motion = point -> point.judgement().motionPercent();
        Judgement unlimited = findings.sizing().unlimited().judgement();
        double least = curve.stream()
                .flatMapToDouble(point ->
                        DoubleStream.of(point.judgement().worstViewSourcePercent(), motion.applyAsDouble(point)))
                .filter(Double::isFinite)
                .min()
                .orElse(0);
        Chart chart = new Chart("Sharpness by pool size", pools, Axis.percentFrom(least));
        if (unlimited.hasMotion()) {
            chart.line("Motion", Stroke.DASHED, curve, Point::poolMb, motion);
        }
        if (!unlimited.views().isEmpty()) {
            chart.line("Worst view", Stroke.SOLID, curve, Point::poolMb, worstView);
            if (unlimited.worstViewSourcePercent() < unlimited.worstViewPercent()) {
                chart.line(
                        "Against the sources",
                        Stroke.DOTTED,
                        curve,
                        Point::poolMb,
                        point -> point.judgement().worstViewSourcePercent());
            }
            curve.forEach(point -> chart.dot(
                    point.poolMb(),
                    worstView.applyAsDouble(point),
                    poolSize(point.poolMb()) + ": " + percent(worstView.applyAsDouble(point))));
        }
        findings.recommended()
                .ifPresent(best ->
                        chart.rule(best.poolMb(), "enough: " + poolSize(best.poolMb()), "The recommended pool"));
        return chart;
    }

    /** Charts how far demand exceeds each pool, which is all that a trace without pixel counts can tell. */
    private static Chart excess(List<Point> curve, Axis pools) {
        ToDoubleFunction<Point> overMb = point -> Units.toMegabytes(point.peakOverBudgetBytes());
        Axis over = Axis.past(curve.stream().mapToDouble(overMb).max().orElse(0), " MB");
        Chart chart = new Chart("Peak demand over budget by pool size", pools, over)
                .line("Over budget", Stroke.SOLID, curve, Point::poolMb, overMb);
        curve.forEach(point -> chart.dot(
                point.poolMb(),
                overMb.applyAsDouble(point),
                poolSize(point.poolMb()) + ": " + megabytes(point.peakOverBudgetBytes()) + " over"));
        return chart;
    }
}
