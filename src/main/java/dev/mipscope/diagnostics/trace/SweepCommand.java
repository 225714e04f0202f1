package dev.mipscope.diagnostics.trace;

import dev.mipscope.config.ConfigException;
import dev.mipscope.config.Overrides;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.Fields;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.gpu.Device;
import dev.mipscope.streaming.trace.TraceException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** SweepPool: what pool does this flight need? */
final class SweepCommand {
    private static final double USUAL_SHARP_PERCENT = 99;
    private static final int MOST_SIZES = 64;
    private static final int BAR_COLUMNS = 20;

    private final Output output;
    private final Supplier<Device> devices;
    private final Traces traces;

    SweepCommand(Output output, Supplier<Device> devices, Traces traces) {
        this.output = output;
        this.devices = devices;
        this.traces = traces;
    }

    Command command() {
        return Command.named("SweepPool", "Runs a trace again at many pool sizes, and recommends one")
                .help("Sharpness is the mean over the trace, as meanSharpPercent of Stat Streaming is. The ideal has"
                        + " instant loads and no margin. Without sizes it chooses ten, and finds its recommendation to"
                        + " the MB; with sizes it recommends one of them.")
                .required(Param.inputFile("FILE", "A trace from Record"))
                .optional(Param.numbers("MB", "Pool sizes to try", 0.001, 1 << 20))
                .option("-ini", "Prices these settings, over those of the trace", Param.inputFile("INI", ""))
                .option("-sharp", "The sharpness to reach; 99 by default", Param.number("PERCENT", "", 0, 100))
                .example("SweepPool flight.trace")
                .example("SweepPool flight.trace 16 24 32 -ini bias.ini")
                .runs(this::run);
    }

    private Reply run(Args args) throws CommandException {
        Path file = args.path("FILE");
        List<Double> sizes =
                args.has("MB") ? args.numbers("MB").stream().sorted().distinct().toList() : List.of();
        if (sizes.size() > MOST_SIZES) {
            throw new CommandException("A sweep takes at most " + MOST_SIZES + " sizes.");
        }
        double wanted = args.number("PERCENT", USUAL_SHARP_PERCENT);
        Overrides overrides;
        try {
            overrides = args.has("-ini") ? Overrides.read(args.path("INI"), output::warning) : Overrides.NONE;
        } catch (ConfigException e) {
            throw new CommandException(String.valueOf(e.getMessage()));
        }
        return traces.startOn(
                file,
                (trace, scratch, cancelled) ->
                        sweep(new Sweep(trace, overrides, devices, cancelled), file, sizes, wanted));
    }

    private Result sweep(Sweep sweep, Path name, List<Double> given, double wanted)
            throws TraceException, CommandException {
        TraceFacts facts = TraceFacts.read(sweep.trace(), entry -> Job.check(sweep.cancelled()))
                .named(name);
        List<String> unpriced;
        try {
            unpriced = sweep.overrides().unpriced(facts.overview().firstSettings());
        } catch (ConfigException e) {
            throw new CommandException(name + ": " + e.getMessage());
        }
        // Sizes that are given need not wait for the unlimited run, so they share the cores with it.
        List<Point> first = given.isEmpty()
                ? List.of(sweep.at(0))
                : withProgress(
                        sweep, Stream.concat(Stream.of(0.0), given.stream()).toList());
        Point unlimited = first.get(0);
        List<Point> curve = first.subList(1, first.size());
        double nearBestPercent = unlimited.sharpPercent() - 1;
        if (given.isEmpty()) {
            curve = sweep.refined(
                    withProgress(sweep, Sweep.usualSizes(unlimited)),
                    unlimited,
                    unlimited.sharpPercent() < wanted ? nearBestPercent : wanted);
        }
        Optional<Point> nearBest =
                Sweep.smallest(curve, nearBestPercent).filter(unused -> unlimited.sharpPercent() < wanted);
        Optional<Point> best = Sweep.smallest(curve, wanted);

        Text text = facts.describe("Sweep of ")
                .blank()
                .table(table(curve, best.or(() -> nearBest)))
                .blank();
        text.paragraph(verdict(facts, best, unlimited, wanted));
        nearBest.ifPresent(point -> text.line("PoolSize=" + Formats.number(point.poolMb())
                + " is the smallest that comes within a point of an unlimited pool."));
        if (!unpriced.isEmpty()) {
            text.line(Style.WARNING.of("Not priced, as they take a new recording: " + String.join(", ", unpriced)));
        }
        Fields fields = facts.fields()
                .put("curve", curve.stream().map(SweepCommand::fields).toList())
                .put("recommendedPoolMB", best.map(Point::poolMb).orElse(null))
                .put("nearBestPoolMB", nearBest.map(Point::poolMb).orElse(null))
                .put("wantedSharpPercent", wanted)
                .put("unlimitedSharpPercent", unlimited.sharpPercent())
                .put("unpricedKeys", unpriced);
        return Result.of(fields, text);
    }

    private List<Point> withProgress(Sweep sweep, List<Double> sizes) throws TraceException {
        AtomicInteger done = new AtomicInteger();
        return sweep.at(sizes, () -> output.progress("Sweeping", done.incrementAndGet(), sizes.size()));
    }

    private static String verdict(TraceFacts facts, Optional<Point> best, Point unlimited, double wanted) {
        String goal = Formats.number(wanted) + "% sharp";
        if (facts.overview().measurements() == 0) {
            return "This trace has no measurements, so it tells only whether the estimate fits. For sharpness, record"
                    + " in a window or with --device offscreen.";
        } else if (best.isPresent()) {
            return "PoolSize=" + Formats.number(best.get().poolMb()) + " is the smallest that is " + goal + ".";
        } else if (unlimited.sharpPercent() >= wanted) {
            return "None of these is " + goal + ". A larger pool can be: with no limit it is "
                    + Formats.percent(unlimited.sharpPercent()) + ".";
        }
        return "No pool is " + goal + ": with no limit it is " + Formats.percent(unlimited.sharpPercent())
                + ". The rest is the time that mips take to load and fade in, and any StreamingBoost or multiplier"
                + " below 1. Ask for less with -sharp, or price other settings with -ini.";
    }

    private static Table table(List<Point> curve, Optional<Point> best) {
        Table table = new Table()
                .right("Pool MB", "Sharp")
                .left("")
                .right("Ideal", "Least", "Of sources", "Peak over budget", "Reloads")
                .expendable("Reloads", "Of sources", "Peak over budget");
        for (Point point : curve) {
            Style style = best.equals(Optional.of(point)) ? Style.GOOD : Style.PLAIN;
            double sharp = point.sharpPercent();
            table.row(
                    style.of(Formats.number(point.poolMb())),
                    style.of(Formats.percent(sharp)),
                    Double.isNaN(sharp) ? "" : Line.bar(sharp / 100, BAR_COLUMNS, style),
                    Formats.percent(point.outcome().idealPercent()),
                    Formats.percent(point.minSharpPercent()),
                    Formats.percent(point.sourceSharpPercent()),
                    Formats.megabytes(point.outcome().stats().peakOverBudgetBytes()),
                    point.outcome().reloads());
        }
        return table;
    }

    private static Fields fields(Point point) {
        return new Fields()
                .put("poolMB", point.poolMb())
                .put("sharpPercent", point.sharpPercent())
                .put("idealSharpPercent", point.outcome().idealPercent())
                .put("minSharpPercent", point.minSharpPercent())
                .put("sourceSharpPercent", point.sourceSharpPercent())
                .put("peakOverBudgetBytes", point.outcome().stats().peakOverBudgetBytes())
                .put("streamedInBytes", point.outcome().stats().streamedInBytes())
                .put("reloads", point.outcome().reloads());
    }
}
