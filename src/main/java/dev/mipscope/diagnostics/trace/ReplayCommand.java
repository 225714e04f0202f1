package dev.mipscope.diagnostics.trace;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.streaming.replay.Replanner;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * The Replay command, which runs the planner over a trace and checks that it decides as it did in the recording. An
 * instance gathers the figures of one trace.
 */
public final class ReplayCommand {
    private static final int MOST_COMMANDS_SHOWN = 10;

    private final Replanner replanner = new Replanner();
    private final List<TraceEntry.Command> commands = new ArrayList<>();
    private long peakWantedBytes;
    private long peakOverBudgetBytes;

    private ReplayCommand() {}

    public static Command of(Traces traces) {
        return Command.named("Replay", "Runs the planner over a trace, and checks that it decides as it did then")
                .help("It needs no GPU and no scene files, and leaves the running scene alone.")
                .required(Param.inputFile("FILE", "A trace from Record"))
                .example("Replay flight.trace")
                .runs(args -> {
                    Path file = args.path("FILE");
                    return traces.startOn(
                            file, (trace, scratch, cancelled) -> new ReplayCommand().replay(trace, file, cancelled));
                });
    }

    private Result replay(Path trace, Path name, BooleanSupplier cancelled) throws TraceException {
        TraceFacts facts = TraceFacts.read(trace, cancelled, this::take).named(name);
        int differing = replanner.differingPlans();
        double firstSeconds = replanner.firstDifferenceSeconds().orElse(Double.NaN);
        Text text = facts.describe("Replay of ")
                .row(
                        "Plans",
                        replanner.plans() + ", from "
                                + Formats.count(facts.summary().measurements(), "measurement"))
                .row(
                        "Decisions",
                        differing == 0
                                ? Style.GOOD.of("the same as recorded")
                                : Style.WARNING.of("differ in " + Formats.count(differing, "plan") + ", first at "
                                        + Formats.decimal(firstSeconds, 2) + " s: the planner has changed since"))
                .row("Peak wanted", Formats.megabytes(peakWantedBytes))
                .row("Peak over budget", Formats.megabytes(peakOverBudgetBytes));
        commands.forEach(
                command -> text.row(Formats.decimal(command.seconds(), 2) + " s", Style.DIM.of(command.text())));
        int unlisted = facts.summary().commands() - commands.size();
        if (unlisted > 0) {
            text.row("", Style.DIM.of("and " + Formats.count(unlisted, "more command")));
        }
        return Result.of(
                facts.fields()
                        .put("commands", facts.summary().commands())
                        .put("plans", replanner.plans())
                        .put("sameDecisions", differing == 0)
                        .put("differingPlans", differing)
                        .put("firstDifferenceSeconds", firstSeconds)
                        .put("peakWantedBytes", peakWantedBytes)
                        .put("peakOverBudgetBytes", peakOverBudgetBytes),
                text);
    }

    private void take(TraceEntry entry) {
        replanner.accept(entry).ifPresent(plan -> {
            peakWantedBytes = Math.max(peakWantedBytes, plan.wantedBytes());
            peakOverBudgetBytes = Math.max(
                    peakOverBudgetBytes, plan.budget().excessBytes(plan.wantedBytes() + plan.nonStreamingBytes()));
        });
        if (entry instanceof TraceEntry.Command command && commands.size() < MOST_COMMANDS_SHOWN) {
            commands.add(command);
        }
    }
}
