package dev.mipscope.app.survey;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.sponza.Sponza;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.survey.SurveyIllustrator;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.WeightedView;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How the heap that a survey of Sponza keeps grows with its views. It takes the difference of two densities, which
 * leaves out what any survey keeps.
 */
public final class SurveyMemoryBenchmark implements Benchmark {
    private static final String WHAT = "Growth of the heap that a survey keeps, from density 0.1 to 0.5";
    private static final String AGAINST = "Growth of its pixel counts";
    private static final Row.Target TARGET = Row.Target.atMost(1.5, "x");
    private static final int COLLECTIONS = 5;

    /** A surface is an object and four arrays, each with a header and some padding. */
    private static final int SURFACE_OVERHEAD_BYTES = 112;

    /** What one survey keeps. {@code views} includes those of the walks. */
    private record Kept(long views, long heapBytes, long countBytes) {
        String describe() {
            return Formats.megabytes(heapBytes) + " with " + Formats.megabytes(countBytes) + " of counts at " + views
                    + " views";
        }
    }

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> sponza = Sponza.find(folders);
        if (sponza.isEmpty()) {
            return List.of(Row.skipped(WHAT, AGAINST, TARGET, Sponza.MISSING));
        }
        try (SurveyedScene scene = new SurveyedScene(sponza.get().file(), folders)) {
            Kept sparse = measure(scene, 0.1);
            Kept dense = measure(scene, 0.5);
            double growth = (double) (dense.heapBytes - sparse.heapBytes) / (dense.countBytes - sparse.countBytes);
            return List.of(
                    new Row(WHAT, AGAINST, TARGET, List.of(growth), sparse.describe() + "; " + dense.describe()));
        }
    }

    private static Kept measure(SurveyedScene scene, double density) {
        // No local variable may hold the survey, or clearing it would free nothing.
        long views = viewsOf(scene.survey("-density " + density)).count();
        long countBytes = countBytes(scene.app.engine.latestSurvey().get().orElseThrow());
        // The floor plan's size follows the area that the places span, not their number, so it is kept out of the
        // figure.
        Optional<SurveyIllustrator.FloorPlan> plan = scene.app
                .engine
                .latestSurvey()
                .taken()
                .orElseThrow()
                .illustrator()
                .floorPlan();
        try {
            long withSurvey = heapBytes();
            scene.app.engine.latestSurvey().clear();
            return new Kept(views, withSurvey - heapBytes(), countBytes);
        } finally {
            Reference.reachabilityFence(plan);
        }
    }

    private static Stream<SurveyView> viewsOf(SurveyResult survey) {
        return Stream.concat(
                survey.views().stream().map(WeightedView::view),
                survey.walks().stream().flatMap(List::stream));
    }

    private static long countBytes(SurveyResult survey) {
        return viewsOf(survey)
                .flatMap(view -> Stream.concat(view.counts().values().stream(), predictedCounts(view)))
                .flatMap(count -> count.surfaces().stream())
                .mapToLong(surface ->
                        SURFACE_OVERHEAD_BYTES + 8L * surface.columns() + surface.rows() * (4L + surface.columns()))
                .sum();
    }

    private static Stream<Measurement> predictedCounts(SurveyView view) {
        return view.predictions().values().stream()
                .flatMap(List::stream)
                .filter(JournalEntry.PredictionCounted.class::isInstance)
                .map(entry -> ((JournalEntry.PredictionCounted) entry).measurement());
    }

    private static long heapBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        // What a cleaner or a reference queue holds goes only in a later collection.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < COLLECTIONS; i++) {
            memory.gc();
            least = Math.min(least, memory.getHeapMemoryUsage().getUsed());
        }
        return least;
    }
}
