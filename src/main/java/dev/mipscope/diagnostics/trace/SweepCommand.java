package dev.mipscope.diagnostics.trace;

import dev.mipscope.config.Config;
import dev.mipscope.config.PriceFormat;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.streaming.trace.TraceException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The SweepPool command, which finds the pool size that a recorded flight needs. */
public final class SweepCommand {
    private static final int MOST_SIZES = 64;
    private static final int BAR_COLUMNS = 12;

    private final Output output;
    private final Supplier<Device> devices;
    private final Traces traces;
    private final ConfigStack settings;

    public SweepCommand(Output output, Supplier<Device> devices, Traces traces, ConfigStack settings) {
        this.settings = settings;
        this.output = output;
        this.devices = devices;
        this.traces = traces;
    }

    public Command command() {
        return Command.named("SweepPool", "Runs a trace again at many pool sizes, and recommends one")
                .help(
                        "The recommended pool is sharp at every view where the camera stood, once streaming has settled,"
                                + " and on average while the camera moved. Time spent standing counts for nothing. Without sizes"
                                + " it chooses ten, and finds its recommendation to the MB; with sizes it recommends one of them.")
                .required(Param.inputFile("FILE", "A trace from Record"))
                .optional(Param.numbers("MB", "Pool sizes to try", 0.001, PoolSizing.LARGEST_POOL_MB))
                .option("-ini", "Prices these settings, over those of the trace", Param.inputFile("INI", ""))
                .option(
                        "-profile",
                        "Prices a profile: one of INI, or else of the loaded ini files",
                        Param.word("PROFILE", "")
                                .completing(() -> settings.profiles().stream()
                                        .map(Profile::name)
                                        .toList()))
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
        double wanted = args.number("PERCENT", PoolSizing.USUAL_SHARP_PERCENT);
        ReplayOverrides overrides;
        try {
            overrides = overrides(args);
        } catch (ConfigException e) {
            throw new CommandException(e);
        }
        return traces.startOn(
                file,
                (trace, scratch, cancelled) ->
                        sweep(new Sweep(trace, overrides, devices, cancelled), file, sizes, wanted));
    }

    private ReplayOverrides overrides(Args args) throws ConfigException {
        Config now = settings.current();
        ReplayOverrides priced = now.get(Settings.PRICE_AS).isPresent() ? priceOf(now) : ReplayOverrides.NONE;
        if (args.has("-ini")) {
            return priced.then(ReplayOverrides.read(args.path("INI"), args.optionalText("PROFILE"), output::warning));
        }
        if (args.has("-profile")) {
            Profile profile = settings.profile(args.text("PROFILE"));
            return ReplayOverrides.of(settings.setInPlaceOfChosen(profile)).then(priceOf(settings.under(profile)));
        }
        return priced;
    }

    /** Returns overrides that hold only a configuration's PriceAs, the format in which texture bytes are counted. */
    private static ReplayOverrides priceOf(Config config) {
        return ReplayOverrides.of(List.of(config.assignment(Settings.PRICE_AS, "")));
    }

    private Result sweep(Sweep requested, Path name, List<Double> given, double wanted)
            throws TraceException, CommandException {
        TraceFacts facts = requested.readFacts().named(name);
        Sweep sweep;
        List<String> unreplayableKeys;
        try {
            Config recorded = ReplayOverrides.NONE.over(facts.summary().firstSettings());
            sweep = requested.with(priceOf(recorded).then(requested.overrides()));
            unreplayableKeys =
                    sweep.overrides().unreplayableKeys(facts.summary().firstSettings());
        } catch (ConfigException e) {
            throw new CommandException(name + ": " + e.getMessage());
        }
        PoolSizing sizing =
                PoolSizing.find(sweep, facts, given, wanted, (done, total) -> output.progress("Sweeping", done, total));

        Optional<String> price = sweep.overrides().price().map(PriceFormat::name);
        Text text = facts.describe("Sweep of ");
        price.ifPresent(format -> text.row("Priced as", format));
        text.blank().table(table(sizing)).blank();
        new PoolVerdict(sizing).paragraphs().forEach(text::paragraph);
        sizing.decidingCamera()
                .ifPresent(camera -> text.line("The least sharp view in a smaller pool: ", Style.NAME.of(camera)));
        if (!unreplayableKeys.isEmpty()) {
            text.line(Style.WARNING.of(
                    "Not priced, as they take a new recording: " + String.join(", ", unreplayableKeys)));
        }
        JsonFields fields = facts.fields()
                .put("curve", sizing.curve().stream().map(SweepCommand::fields).toList())
                .putAll(sizing.fields())
                .put("priceAs", price)
                .put("unpricedKeys", unreplayableKeys);
        return Result.of(fields, text);
    }

    private static Table table(PoolSizing sizing) {
        Table table = new Table()
                .right("Pool MB", "Worst view")
                .left("")
                .right("Of sources", "In motion", "As run", "Ideal", "Least", "Peak over budget", "Reloads")
                .expendable("Reloads", "Least", "Of sources", "Peak over budget", "Ideal");
        for (Point point : sizing.curve()) {
            Style style = sizing.best().filter(point::equals).isPresent() ? Style.GOOD : Style.PLAIN;
            double worst = point.judgement().worstViewPercent();
            table.row(
                    style.of(Formats.number(point.poolMb())),
                    style.of(Formats.percent(worst)),
                    Double.isNaN(worst) ? "" : Line.bar(worst / 100, BAR_COLUMNS, style),
                    Formats.percent(point.judgement().worstViewSourcePercent()),
                    style.of(Formats.percent(point.judgement().motionPercent())),
                    Formats.percent(point.sharpPercent()),
                    Formats.percent(point.outcome().idealPercent()),
                    Formats.percent(point.minSharpPercent()),
                    Formats.megabytes(point.peakOverBudgetBytes()),
                    point.outcome().reloads());
        }
        return table;
    }

    private static JsonFields fields(Point point) {
        return point.fields()
                .put("minSharpPercent", point.minSharpPercent())
                .put("streamedInBytes", point.outcome().stats().streamedInBytes())
                .put("reloads", point.outcome().reloads());
    }
}
