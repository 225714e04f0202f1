package dev.mipscope.app.survey;

import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Row;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.journal.Measurement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Tries the pool that Survey recommends for 720p on the running streamer, at places that the survey did not use. */
public final class RandomPlacesBenchmark implements Benchmark {
    private static final int PLACES = 200;
    private static final int UNUSED_SEED = 1000;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        String title = "Random places that are 99% sharp in Survey's pool";
        return SurveyedScene.measureEach(folders, title, "All " + PLACES, Row.Target.atLeast(97, "%"), scene -> {
            long poolMb = scene.poolMb(1);
            List<Double> percents = sharpness(scene, poolMb);
            long sharp = percents.stream().filter(percent -> percent >= 99).count();
            return new SurveyedScene.Figure(
                    100.0 * sharp / percents.size(),
                    String.format(
                            Locale.ROOT,
                            "%d of the %d with textured pixels, in %d MB; the worst is %.1f%% sharp",
                            sharp,
                            percents.size(),
                            poolMb,
                            Collections.min(percents)));
        });
    }

    /** Lets the real streamer settle at each random view, where it counts every pixel. */
    private static List<Double> sharpness(SurveyedScene scene, long poolMb) throws CommandException {
        scene.app.run("Set PoolSize " + poolMb);
        Streamer streamer = scene.app.engine.streamer();
        List<Double> percents = new ArrayList<>();
        for (CameraPose pose : scene.randomViews(PLACES, UNUSED_SEED)) {
            scene.app.run(CameraLines.line(pose) + "; StreamAllResources");
            Measurement counted =
                    streamer.sharpness().latest().filter(Measurement::exact).orElseThrow();
            if (counted.pixels() > 0) {
                percents.add(streamer.status().sharpness().orElseThrow().percent());
            }
        }
        return percents;
    }
}
