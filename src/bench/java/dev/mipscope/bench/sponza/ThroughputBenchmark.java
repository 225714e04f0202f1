package dev.mipscope.bench.sponza;

import static org.lwjgl.opengl.GL11C.glFinish;

import dev.mipscope.base.Units;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.motion.Flight;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes all of Sponza's textures from their tails to their full size, from files that the system has cached. */
public final class ThroughputBenchmark implements Benchmark {
    private static final String WHAT = "Stream-in throughput";
    private static final String AGAINST = "A bare loop that reads the same bytes and uploads them";
    private static final Row.Target TARGET = Row.Target.atLeast(0.7, "x");

    /** A round lasts some 20 ms, and until the optimising compiler has finished it takes a core from the I/O threads. */
    private static final int WARM_UP_ROUNDS = 300;

    private static final int ROUNDS = 21;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> found = Sponza.find(folders);
        if (found.isEmpty()) {
            return List.of(Row.skipped(WHAT, AGAINST, TARGET, Sponza.MISSING));
        }
        try (OffscreenGl gl = OffscreenGl.open();
                Flight flight = new Flight(found.get().glide(), gl.device(), false, List.of("PoolSize=0"));
                BareTextures bare =
                        new BareTextures(flight.textures(), folders.work().resolve("sponza-levels"))) {
            flight.engine.streamer().loadTails();
            int[] tailMips = flight.residentMips();
            flight.execute("ForceMipsResident * 1000000; StreamAllResources");
            int[] allMips = flight.residentMips();
            bare.resize(tailMips);
            long sizeBytes = bare.resize(allMips);
            List<Samples> speeds = Rounds.alternate(WARM_UP_ROUNDS, ROUNDS, () -> ours(flight, sizeBytes), () -> {
                bare.resize(tailMips);
                return megabytesPerSecond(sizeBytes, () -> bare.resize(allMips));
            });
            String detail = speeds.get(0).against(speeds.get(1), "MB/s");
            return List.of(new Row(WHAT, AGAINST, TARGET, speeds.get(0).over(speeds.get(1)), detail));
        }
    }

    /** The time includes the plans that start and end the work. */
    private static double ours(Flight flight, long sizeBytes) throws Exception {
        flight.execute("PauseStreaming on; StreamOut 1000000; FlushGPU; ResetStats");
        flight.engine.streamer().controls().setPaused(false);
        double speed = megabytesPerSecond(sizeBytes, () -> flight.engine.api().streamAll(Duration.ofMinutes(1)));
        long loadedBytes = flight.status().stats().streamedInBytes();
        if (loadedBytes != sizeBytes) {
            throw new IllegalStateException("loadedBytes=" + loadedBytes + " expected=" + sizeBytes);
        }
        return speed;
    }

    private static double megabytesPerSecond(long sizeBytes, Rounds.Work load) throws Exception {
        glFinish();
        double millis = Rounds.wallMillis(() -> {
            load.run();
            glFinish();
        });
        return Units.toMegabytes(sizeBytes) / (millis / 1000);
    }
}
