package dev.mipscope.bench.sweep;

import dev.mipscope.api.Mipscope;
import dev.mipscope.app.TourRecorder;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.trace.TraceReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The SweepPool command, from its start to its answer, on five minutes of the demo. */
public final class SweepBenchmark implements Benchmark {
    private static final double TRACE_SECONDS = 300;
    private static final List<String> POOLS_MB = List.of("8", "12", "16", "24", "32", "48", "64", "96", "128", "192");

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Path cache = folders.cache();
        Path trace = folders.work().resolve("demo-tour.trace");
        if (Files.notExists(trace)) {
            System.out.println("Recording " + trace + ", which takes some minutes, once.");
            Path unfinished = folders.work().resolve("unfinished.trace");
            TourRecorder.record(unfinished, TRACE_SECONDS, cache);
            Files.move(unfinished, trace, StandardCopyOption.ATOMIC_MOVE);
        }
        TraceSummary holds = new TraceSummary();
        if (TraceReader.read(trace, holds) != TraceReader.Ending.STOPPED || holds.measurements() == 0) {
            throw new IllegalStateException(trace + " is damaged. Delete it, and it will be recorded again.");
        }
        // No warm-up: a user's first sweep has none, and shows as the slowest round.
        Samples seconds = Rounds.alternate(0, 5, () -> Rounds.wallMillis(() -> sweep(trace, cache)) / 1000)
                .get(0);
        return List.of(new Row(
                "SweepPool, ten sizes over five minutes of the demo",
                "The trace's length",
                Target.atLeast(30, "x faster"),
                seconds.values().stream().map(took -> holds.seconds() / took).toList(),
                String.format(
                        Locale.ROOT,
                        "%s s against %.0f s of %,d frames, %,d measurements and %d textures",
                        Samples.rounded(seconds.median()),
                        holds.seconds(),
                        holds.frames(),
                        holds.measurements(),
                        holds.textures())));
    }

    private static void sweep(Path trace, Path cache) throws Exception {
        List<String> answer = new ArrayList<>();
        try (Mipscope mipscope =
                Mipscope.builder().cacheFolder(cache).output(answer::add).openSimulated()) {
            mipscope.execute("SweepPool \"" + trace + "\" " + String.join(" ", POOLS_MB));
            mipscope.update();
        }
        for (String pool : POOLS_MB) {
            if (answer.stream().noneMatch(line -> line.matches(" *" + pool + " +[0-9.]+%.*"))) {
                throw new IllegalStateException("The sweep has no row for " + pool + " MB: " + answer);
            }
        }
    }
}
