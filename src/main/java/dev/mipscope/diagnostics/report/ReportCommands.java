package dev.mipscope.diagnostics.report;

import dev.mipscope.base.FileKind;
import dev.mipscope.base.OutputFile;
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
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.analysis.BudgetFit;
import dev.mipscope.diagnostics.analysis.TextureCut;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.settings.ApplyCutsCommand;
import dev.mipscope.diagnostics.survey.LatestSurvey;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.diagnostics.trace.TraceFacts;
import dev.mipscope.diagnostics.trace.TraceSource;
import dev.mipscope.diagnostics.trace.Traces;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.streaming.TextureInventory;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The commands Report and ExportTransfers. It also owns ApplyCuts, to which each report hands its cuts. */
public final class ReportCommands {
    private static final String TRACE_HELP = "The trace to read; by default the one last recorded, replayed or swept";
    private static final FileKind REPORT = new FileKind("a Mipscope report", file -> {
        String head = FileKind.head(file, 1024);
        return head.startsWith("<!DOCTYPE html>") && head.contains("<title>Mipscope report on ");
    });

    private final Output output;
    private final Traces traces;
    private final Supplier<Device> devices;
    private final TextureInventory inventory;
    private final SettingsAccess settings;
    private final LatestSurvey latestSurvey;
    private final ApplyCutsCommand applyCuts;

    /** {@code devices} gives a new device with no GPU each time, on any thread. */
    public ReportCommands(
            Output output,
            Traces traces,
            Supplier<Device> devices,
            TextureInventory inventory,
            SettingsAccess settings,
            LatestSurvey latestSurvey) {
        this.inventory = inventory;
        this.settings = settings;
        this.latestSurvey = latestSurvey;
        this.applyCuts = new ApplyCutsCommand(settings);
        this.output = output;
        this.traces = traces;
        this.devices = devices;
    }

    public Command reportCommand() {
        return Command.named("Report", "Writes a page that says what was blurry, why, and what to cut")
                .help(
                        "It reports on the last survey or the last trace, whichever is newer, and with neither on the present"
                                + " moment. A trace that is still being recorded is read up to now. The page needs no script and"
                                + " no network.")
                .required(Param.outputFile("FILE", "The HTML file to write", REPORT))
                .option(
                        "-budget",
                        "The pool to find cuts for; by default the recorded one, or each profile's own",
                        Param.number("MB", "", 0.001, 1 << 20))
                .option("-trace", TRACE_HELP, Param.inputFile("TRACE", ""))
                .option("-survey", "Reports on the last survey, even if a trace is newer")
                .example("Report flight.html")
                .example("Report flight.html -budget 24 -trace flight.trace")
                .runs(this::report);
    }

    public Command applyCutsCommand() {
        return applyCuts.command();
    }

    public Command exportCommand() {
        return Command.named("ExportTransfers", "Writes a trace's loads and stream-outs for Perfetto")
                .help("The file is in the JSON trace-event format, which ui.perfetto.dev opens.")
                .required(Param.outputFile("FILE", "The JSON file to write", TransferEvents.KIND))
                .option("-trace", TRACE_HELP, Param.inputFile("TRACE", ""))
                .example("ExportTransfers flight.json")
                .runs(this::export);
    }

    private Reply report(Args args) throws CommandException {
        OutputFile file = args.output("FILE");
        OptionalDouble budgetMb = args.has("MB") ? OptionalDouble.of(args.number("MB")) : OptionalDouble.empty();
        Optional<LatestSurvey.Taken> survey = survey(args);
        if (survey.isPresent()) {
            return new SurveyReportJob(traces, survey.get(), settings.current(), budgetMb, file, applyCuts);
        }
        TraceSource source = source(args).orElseGet(traces::snapshot);
        TextureCards cards = TextureCards.ofLoaded(inventory);
        AtomicInteger stage = new AtomicInteger();
        return traces.start(source, (trace, scratch, cancelled) -> {
            TraceFindings findings = TraceFindings.gather(
                    source.name(),
                    new Sweep(trace, ReplayOverrides.NONE, devices, cancelled),
                    budgetMb,
                    scratch.ini(),
                    () -> output.progress("Reporting", stage.incrementAndGet(), TraceFindings.STAGES));
            String page = TracePage.of(findings, cards);
            BackgroundJob.check(cancelled);
            file.writeText(page);
            applyCuts.offer(advisedCuts(findings));
            return TraceAnswer.of(findings, file.path());
        });
    }

    private static List<ApplyCutsCommand.Offer> advisedCuts(TraceFindings findings) {
        BudgetFit fit = findings.budgetFit().orElse(null);
        if (fit == null || fit.advised().isEmpty()) {
            return List.of();
        }
        return List.of(new ApplyCutsCommand.Offer(
                "", fit.budgetMb(), TextureCut.maxSizes(fit.advised().get().cuts())));
    }

    /** Returns the survey to report on, or nothing if the report is of a trace or of the present moment. */
    private Optional<LatestSurvey.Taken> survey(Args args) throws CommandException {
        if (!args.has("-survey")) {
            return latestSurvey.taken().filter(taken -> !args.has("-trace") && !traces.hasLatestSince(taken.nanos()));
        } else if (args.has("-trace")) {
            throw new CommandException("-survey and -trace cannot be given together.");
        }
        return Optional.of(latestSurvey
                .taken()
                .orElseThrow(() -> new CommandException("This scene has not been surveyed. Survey FILE does that.")));
    }

    private Reply export(Args args) throws CommandException {
        TraceSource source = source(args)
                .orElseThrow(() -> new CommandException("There is no trace. Record one, or name one with -trace."));
        OutputFile file = args.output("FILE");
        return traces.start(source, (trace, scratch, cancelled) -> {
            TransferEvents.Counts counts = TransferEvents.export(trace, file, cancelled);
            TraceFacts facts = counts.facts().named(source.name().orElse(trace));
            JsonFields fields = facts.fields()
                    .put("file", file.path())
                    .put("trace", facts.file())
                    .put("loads", counts.loads())
                    .put("streamOuts", counts.streamOuts());
            Text text = facts.describe("Transfers of ")
                    .row(
                            "Transfers",
                            Formats.count(counts.loads(), "load") + ", "
                                    + Formats.count(counts.streamOuts(), "stream-out"))
                    .line("Wrote " + file + ". Open it at ui.perfetto.dev.");
            return Result.of(fields, text);
        });
    }

    private Optional<TraceSource> source(Args args) {
        return traces.source(args.has("TRACE") ? Optional.of(args.path("TRACE")) : Optional.empty());
    }
}
