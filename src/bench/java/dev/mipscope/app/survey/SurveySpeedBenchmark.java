package dev.mipscope.app.survey;

import dev.mipscope.app.SteppedApp;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.sponza.Sponza;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.util.List;
import java.util.Optional;

/** A survey of Sponza at three resolutions, against shaded frames at 1280 x 720 from its views. */
public final class SurveySpeedBenchmark implements Benchmark {
    private static final String TIME = "Survey of Sponza at three resolutions";
    private static final String AGAINST_FRAMES = "One shaded frame";
    private static final Row.Target FRAMES = Row.Target.atMost(300, "x");
    private static final int FRAMES_PER_VIEW = 2;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> sponza = Sponza.find(folders);
        if (sponza.isEmpty()) {
            return List.of(Row.skipped(TIME, AGAINST_FRAMES, FRAMES, Sponza.MISSING));
        }
        try (SurveyedScene scene = new SurveyedScene(sponza.get().file(), folders)) {
            // No warm-up, since a user's survey has none. Frames are timed on both sides, in case the load changes.
            double before = frameMillis(scene.app, sponza.get());
            double surveyMillis = Rounds.wallMillis(() -> scene.survey(""));
            double frameMillis = (before + frameMillis(scene.app, sponza.get())) / 2;
            return List.of(new Row(
                    TIME,
                    AGAINST_FRAMES,
                    FRAMES,
                    List.of(surveyMillis / frameMillis),
                    Samples.rounded(surveyMillis / 1000) + " s against " + Samples.rounded(frameMillis) + " ms"));
        }
    }

    private static double frameMillis(SteppedApp app, Sponza sponza) throws Exception {
        double millis = 0;
        for (String view : sponza.views()) {
            app.run("Camera " + view + "; StreamAllResources");
            drawAndWait(app);
            for (int frame = 0; frame < FRAMES_PER_VIEW; frame++) {
                millis += Rounds.wallMillis(() -> drawAndWait(app));
            }
        }
        return millis / (FRAMES_PER_VIEW * sponza.views().size());
    }

    private static void drawAndWait(SteppedApp app) throws OutOfDeviceMemoryException {
        app.frame();
        app.engine.gpu().timeline().stall();
    }
}
