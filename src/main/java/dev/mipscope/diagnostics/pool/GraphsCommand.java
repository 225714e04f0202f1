package dev.mipscope.diagnostics.pool;

import dev.mipscope.base.Units;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.pool.LoadHistory.Step;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.overlay.PanelFigure;
import dev.mipscope.overlay.Panels;
import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.streaming.Streamer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The Stat Graphs command, which graphs the last minute of pool use, demand, upload bandwidth and frame time. */
public final class GraphsCommand {
    private GraphsCommand() {}

    public static Command of(Streamer streamer, LoadHistory history, Supplier<Panels> panels) {
        return Command.named("Stat Graphs", "Graphs the last minute of pool use, demand, bandwidth and frame time")
                .help("In a window it also toggles the live panel. Each bar is the most of its half second. Demand is"
                        + " what streaming textures want plus the non-streaming ones, bandwidth what was uploaded in"
                        + " the second before, and frame time is by the wall clock. The limit of pool use is PoolSize, and that of"
                        + " demand is PoolSize less MemoryMargin.")
                .runs(args -> {
                    streamer.refresh();
                    panels.get().toggleFigure("Graphs", () -> figure(history));
                    return result(history);
                });
    }

    private static Result result(LoadHistory history) {
        List<Step> steps = history.steps();
        JsonFields fields = new JsonFields()
                .put("stepSeconds", LoadHistory.STEP_SECONDS)
                .put(
                        "poolSizeBytes",
                        steps.stream().map(step -> step.budget().poolBytes()).toList())
                .put("poolUsedBytes", steps.stream().map(Step::usedBytes).toList())
                .put("demandBytes", steps.stream().map(Step::demandBytes).toList())
                .put(
                        "bytesPerSecond",
                        steps.stream().map(Step::uploadBytesPerSecond).toList())
                .put("frameMs", steps.stream().map(Step::frameMs).toList());
        Text text = new Text()
                .line(
                        Style.HEADING.of("Graphs"),
                        PanelCells.remark("the last " + Formats.number(steps.size() * LoadHistory.STEP_SECONDS)
                                + " s, one second to a character"));
        graphs(steps, history.now()).forEach(graph -> graph.forTerminal().forEach(text::line));
        return Result.of(fields, text);
    }

    private static PanelFigure figure(LoadHistory history) {
        Step now = history.now();
        List<Line> lines = new ArrayList<>();
        List<PanelFigure.Box> boxes = new ArrayList<>();
        if (now.budget().poolBytes() == 0) {
            lines.add(Line.of(Style.HEADING.of("Graphs"), PanelCells.remark("the pool has no limit")));
        } else {
            lines.add(Line.of(
                    Style.HEADING.of("Graphs"),
                    PanelCells.remark("    limit   "),
                    Span.colored("██", LegendColor.ORANGE.rgb()),
                    Style.DIM.of(" beyond it")));
            // This is the legend's sample of the limit line, drawn in the gap before the word "limit".
            boxes.add(new PanelFigure.Box(9, 0.5, 2, 0, OverlayColors.BRIGHT));
        }
        graphs(history.steps(), now).forEach(graph -> graph.draw(lines, boxes));
        String start = Formats.number(LoadHistory.STEPS * LoadHistory.STEP_SECONDS) + " s ago";
        lines.add(Line.of(Style.DIM.of(
                " ".repeat(Graph.AXIS_COLUMNS) + start + " ".repeat(Graph.PLOT_COLUMNS - start.length() - 3) + "now")));
        return new PanelFigure(lines, boxes);
    }

    private static List<Graph> graphs(List<Step> steps, Step now) {
        ToDoubleFunction<Step> pool = step -> Units.toMegabytes(step.budget().poolBytes());
        ToDoubleFunction<Step> planned = step -> Units.toMegabytes(step.budget().plannedBytes());
        return List.of(
                graph("Pool use", "MB", steps, now, step -> Units.toMegabytes(step.usedBytes()), pool),
                graph("Demand", "MB", steps, now, step -> Units.toMegabytes(step.demandBytes()), planned),
                graph(
                        "Bandwidth",
                        "MB/s",
                        steps,
                        now,
                        step -> Units.toMegabytes(step.uploadBytesPerSecond()),
                        step -> 0),
                new Graph(
                        "Frame time",
                        "ms",
                        now.frameMs(),
                        steps.stream().map(Step::frameMs).toList(),
                        Collections.nCopies(steps.size(), 0.0),
                        /* clipsSpikes= */ true));
    }

    private static Graph graph(
            String title,
            String unit,
            List<Step> steps,
            Step now,
            ToDoubleFunction<Step> value,
            ToDoubleFunction<Step> limit) {
        return new Graph(
                title,
                unit,
                value.applyAsDouble(now),
                steps.stream().map(value::applyAsDouble).toList(),
                steps.stream().map(limit::applyAsDouble).toList(),
                /* clipsSpikes= */ false);
    }
}
