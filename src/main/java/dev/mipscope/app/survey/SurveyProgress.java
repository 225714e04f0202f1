package dev.mipscope.app.survey;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.Console;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** Shows a survey's progress as one bar, keeps the window alive meanwhile, and notices that it has been cancelled. */
final class SurveyProgress implements AutoCloseable {
    private static final long SHOW_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** The parts of a survey, each with the stretch of the bar that it fills, by its usual share of the time. */
    enum Stage {
        /** Searching the geometry for places where the camera fits. */
        FINDING_PLACES(0, 5),
        /** Counting pixels at the places that are always visited. */
        PLACES(5, 32),
        /** Counting pixels at the spare places that {@link PlaceDensity} chose. */
        EXTRA_PLACES(32, 43),
        /** Counting pixels in a close look at each material. */
        MATERIALS(43, 45),
        /** Counting pixels along the walks. */
        WALKS(45, 75),
        /** Finding the pool that each still view needs. */
        PRICING_VIEWS(75, 80),
        /** Finding the pool that the moving camera needs. */
        PRICING_WALKS(80, 90),
        /** Counting every pixel of the views that need the most. */
        WORST_VIEWS(90, 99),

        /** The pictures of a report have a bar of their own. */
        PICTURES(0, 99);

        private final int fromPercent;
        private final int toPercent;

        Stage(int fromPercent, int toPercent) {
            this.fromPercent = fromPercent;
            this.toPercent = toPercent;
        }
    }

    private final String label;
    private final Console console;
    private final Viewer viewer;
    private Stage stage = Stage.FINDING_PLACES;
    private long steps = 1;
    private long stepsDone;
    private long shownNanos = System.nanoTime();

    SurveyProgress(String label, Console console, Viewer viewer) {
        this.label = label;
        this.console = console;
        this.viewer = viewer;
    }

    void begin(Stage next, long stepCount) {
        stage = next;
        steps = Math.max(1, stepCount);
        stepsDone = 0;
    }

    void step() {
        stepsDone++;
    }

    /** Call this often. It throws {@link CancellationException} once the user has cancelled the survey. */
    void tick() {
        if (System.nanoTime() - shownNanos >= SHOW_NANOS) {
            console.output().progress(label, percent(), 100);
            viewer.whileBlocked();
            shownNanos = System.nanoTime();
        }
        BackgroundJob.check(console::isCancelled);
    }

    @Override
    public void close() {
        console.output().progress(label, 100, 100);
    }

    private long percent() {
        return stage.fromPercent + (stage.toPercent - stage.fromPercent) * stepsDone / steps;
    }
}
