package dev.mipscope.bench.sponza;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.texture.cache.TextureCache;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** From the start of the process to the first frame of Sponza in a window, which for Mipscope must be 99% sharp. */
public final class LaunchBenchmark implements Benchmark {
    private static final String WARM = "Launch to a 99% sharp Sponza, warm cache";
    private static final String COLD = "Launch to a 99% sharp Sponza, cold cache";
    private static final String RIVAL = "jMonkeyEngine 3.8.1 showing the same file";
    private static final Row.Target WARM_TARGET = Row.Target.atLeast(3, "x faster");
    private static final Row.Target COLD_TARGET = Row.Target.atMost(1.5, "x its time");
    private static final int ROUNDS = 5;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> found = Sponza.find(folders);
        if (found.isEmpty()) {
            return List.of(
                    Row.skipped(WARM, RIVAL, WARM_TARGET, Sponza.MISSING),
                    Row.skipped(COLD, RIVAL, COLD_TARGET, Sponza.MISSING));
        }
        Sponza sponza = found.get();
        Path coldCache = folders.work().resolve("cold-cache");
        Launches launches = new Launches(folders, sponza);
        Rounds.Side warmSide = () -> secondsToSharp(launches, sponza.cache());
        Rounds.Side rivalSide = () -> launches.jMonkey(sponza.views().subList(0, 1), JMonkeyViewer.SHOWN)
                .seconds();
        Rounds.Side coldSide = () -> {
            new TextureCache(coldCache, InstantSource.system()).clear();
            return secondsToSharp(launches, coldCache);
        };
        // Fills our cache, and for both programs the system's caches of files and of compiled shaders.
        Rounds.alternate(1, 0, warmSide, rivalSide);
        List<Samples> seconds = Rounds.alternate(0, ROUNDS, warmSide, coldSide, rivalSide);
        Samples warm = seconds.get(0);
        Samples cold = seconds.get(1);
        Samples rival = seconds.get(2);
        return List.of(
                Row.speedUp(WARM, RIVAL, WARM_TARGET, warm, rival, "s"),
                Row.costRatio(COLD, RIVAL, COLD_TARGET, cold, rival, "s"));
    }

    private static double secondsToSharp(Launches launches, Path cache) throws IOException {
        Launches.Reply reply = launches.mipscope(cache);
        if (new ObjectMapper().readTree(reply.line()).path("sharpPercent").asDouble() < Sponza.SHARP_PERCENT) {
            throw new IllegalStateException("the first frame was not sharp: " + reply.line());
        }
        return reply.seconds();
    }
}
