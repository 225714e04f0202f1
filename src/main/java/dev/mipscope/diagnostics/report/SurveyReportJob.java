package dev.mipscope.diagnostics.report;

import dev.mipscope.base.OutputFile;
import dev.mipscope.config.Config;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.diagnostics.analysis.TextureCut;
import dev.mipscope.diagnostics.settings.ApplyCutsCommand;
import dev.mipscope.diagnostics.survey.LatestSurvey;
import dev.mipscope.diagnostics.survey.SurveyIllustrator;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import dev.mipscope.diagnostics.trace.Traces;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the report on a survey in three steps. It finds the cuts in the background, has the pictures drawn on the frame
 * thread, and then makes the page in the background again.
 */
final class SurveyReportJob implements Pending {
    private final Traces traces;
    private final SurveyIllustrator illustrator;
    private final OutputFile file;
    private final ApplyCutsCommand applyCuts;

    /** The result of the first step, from when it is ready until its pictures are drawn; otherwise null. */
    private volatile @Nullable SurveyReport awaitingPictures;

    private Pending step;

    SurveyReportJob(
            Traces traces,
            LatestSurvey.Taken taken,
            Config running,
            OptionalDouble budgetMb,
            OutputFile file,
            ApplyCutsCommand applyCuts) {
        this.traces = traces;
        this.illustrator = taken.illustrator();
        this.file = file;
        this.applyCuts = applyCuts;
        step = traces.inBackground(cancelled -> {
            awaitingPictures = SurveyReport.gather(taken.survey(), running, budgetMb, cancelled);
            return Result.silent(new JsonFields());
        });
    }

    @Override
    public Optional<Result> poll() throws CommandException {
        Optional<Result> result = step.poll();
        SurveyReport report = awaitingPictures;
        if (result.isEmpty() || report == null) {
            return result;
        }
        awaitingPictures = null;
        SurveyPage page;
        try {
            page = new SurveyPage(
                    report, illustrator.floorPlan(), illustrator.draw(report.viewsToDraw(), report.cropsToDraw()));
        } catch (CancellationException e) {
            // The user cancelled the drawing. The console itself reports a cancelled command that has no result.
            return Optional.empty();
        }
        step = traces.inBackground(cancelled -> write(page, cancelled));
        return step.poll();
    }

    @Override
    public void cancel() {
        step.cancel();
    }

    private Result write(SurveyPage page, BooleanSupplier cancelled) throws CommandException {
        String html = page.html();
        BackgroundJob.check(cancelled);
        CommandException.wrapping(() -> file.writeText(html));
        applyCuts.offer(page.report().byUrgency().stream()
                .flatMap(platform -> platform.cuts().stream()
                        .map(cuts -> new ApplyCutsCommand.Offer(
                                platform.name(), platform.poolMb(), TextureCut.maxSizes(cuts.all()))))
                .toList());
        return new SurveyVerdict(page.report()).answer(file.path());
    }
}
