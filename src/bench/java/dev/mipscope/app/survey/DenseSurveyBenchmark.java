package dev.mipscope.app.survey;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Row;
import java.util.List;

/** Compares the pool that Survey recommends for 720p with that of a survey with ten times the places. */
public final class DenseSurveyBenchmark implements Benchmark {
    @Override
    public List<Row> run(Folders folders) throws Exception {
        String title = "Difference of a survey ten times as dense";
        return SurveyedScene.measureEach(folders, title, "Survey's usual pool", Row.Target.atMost(10, "%"), scene -> {
            long usualMb = scene.poolMb(1);
            long denseMb = scene.poolMb(10);
            return new SurveyedScene.Figure(
                    100.0 * Math.abs(denseMb - usualMb) / usualMb, denseMb + " against " + usualMb + " MB");
        });
    }
}
