package dev.mipscope.bench.scale;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Units;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Jvm;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.motion.Course;
import dev.mipscope.bench.motion.Flight;
import dev.mipscope.bench.motion.Routes;
import dev.mipscope.bench.scale.ProbedApp.Sample;
import dev.mipscope.streaming.status.SharpnessStats;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Flies the real program through 8 GB of textures, in real time on real OpenGL, with a pool of 256 MB and a heap of
 * 512 MB. {@code MIPSCOPE_BENCH_FLIGHT_SECONDS} makes the flight longer.
 */
public final class LargeWorldBenchmark implements Benchmark {
    private static final City CITY = City.holding(8L << 30, 2048);
    private static final int POOL_MB = 256;

    private static final double FLIGHT_SECONDS = 48;
    private static final String WHAT = "A flight through 8 GB of textures: ";

    private static final PictureSize SIZE = new PictureSize(640, 360);

    /** A fixed step waits for the real disk, so a simulated one, as slow as a SATA drive, stands in for it. */
    private static final int DISK_MBPS = 500;

    /** The program's own counters at the end, and the probe's samples. */
    private record Observed(JsonNode stats, List<Sample> loading, List<Sample> flying) {}

    @Override
    public List<Row> run(Folders folders) throws Exception {
        if (!Files.exists(ProbedApp.STATUS)) {
            return notMeasured("It reads the process's memory as Linux reports it");
        }
        Path scene;
        try {
            scene = WorldFolder.kept(CITY, folders.work());
        } catch (WorldFolder.NoRoomException e) {
            return notMeasured(e.getMessage());
        }
        String seconds = System.getenv().getOrDefault("MIPSCOPE_BENCH_FLIGHT_SECONDS", "");
        List<String> legs = legs(seconds.isEmpty() ? FLIGHT_SECONDS : Double.parseDouble(seconds));
        List<Row> rows = new ArrayList<>(List.of(atSixtyFrames(course(scene, folders.work(), legs))));
        rows.addAll(rows(fly(scene, folders.work(), legs)));
        return rows;
    }

    /** Returns the Fly commands of at least so many seconds of the tour. */
    private static List<String> legs(double seconds) {
        List<City.Leg> tour = CITY.tour();
        List<String> legs = new ArrayList<>();
        for (double flown = 0; flown < seconds; ) {
            City.Leg leg = tour.get(legs.size() % tour.size());
            legs.add(leg.command());
            flown += leg.seconds();
        }
        return legs;
    }

    private static Course course(Path scene, Path work, List<String> legs) {
        List<City.Leg> tour = CITY.tour();
        // The tour ends where it began.
        List<String> script =
                new ArrayList<>(List.of("Camera " + tour.get(tour.size() - 1).view()));
        script.addAll(legs);
        return new Course(scene, work.resolve("cache"), SIZE, Routes.ofScript(script));
    }

    /** Flies on a fixed step of sixty frames a second, which this machine may not reach in real time. */
    private static Row atSixtyFrames(Course course) throws Exception {
        SharpnessStats sharpness = Flight.run(
                        course, "ResetStats", List.of("PoolSize=" + POOL_MB, "SimulatedDiskMBps=" + DISK_MBPS))
                .sharpness();
        return new Row(
                WHAT + "sharp pixels, mean at 60 frames a second",
                "Every mip resident",
                Target.atLeast(99, "%"),
                List.of(sharpness.meanPercent()),
                "least " + Samples.rounded(sharpness.minPercent()) + "%");
    }

    private static List<Row> notMeasured(String why) {
        return List.of(Row.skipped(WHAT + "peak use of the pool", "PoolSize", Target.atMost(100, "%"), why));
    }

    private static Observed fly(Path scene, Path work, List<String> legs) throws IOException, InterruptedException {
        Process app = new ProcessBuilder(command(scene, work, legs))
                .redirectErrorStream(true)
                .start();
        app.getOutputStream().close();
        List<Sample> loading = new ArrayList<>();
        List<Sample> flying = new ArrayList<>();
        List<JsonNode> stats = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        try (BufferedReader lines = app.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(ProbedApp.PREFIX)) {
                    if (stats.size() < 2) {
                        (stats.isEmpty() ? loading : flying).add(Sample.parse(line));
                    }
                    System.err.println(line);
                } else if (!line.startsWith("{")) {
                    System.err.println(line);
                } else if (json.readTree(line).has("poolPeakBytes")) {
                    stats.add(json.readTree(line));
                }
            }
        }
        if (app.waitFor() != 0 || stats.size() != 2) {
            throw new IllegalStateException("The program ended with status " + app.exitValue());
        }
        return new Observed(stats.get(1), loading, flying);
    }

    private static List<String> command(Path scene, Path work, List<String> legs) {
        List<String> command = new ArrayList<>(List.of(
                Jvm.JAVA,
                // With the whole heap resident from the start, any growth of the process lies outside it.
                "-Xmx512m",
                "-Xms512m",
                "-XX:+AlwaysPreTouch",
                "--enable-native-access=ALL-UNNAMED",
                "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-cp",
                Jvm.CLASS_PATH,
                ProbedApp.class.getName(),
                scene.toString(),
                "--cache=" + work.resolve("cache"),
                "--device=offscreen",
                "--size=" + SIZE.width() + "x" + SIZE.height(),
                "--json",
                "--strict",
                "--set=PoolSize=" + POOL_MB,
                "--set=MaxAnisotropy=0",
                "--set=MaxMultiSamples=0",
                "--exec=Stat Streaming"));
        legs.forEach(leg -> command.add("--exec=" + leg));
        command.add("--exec=Stat Streaming");
        return command;
    }

    private static List<Row> rows(Observed flight) {
        JsonNode stats = flight.stats();
        if (stats.get("streamingTextures").asInt() != CITY.textureCount()
                || stats.get("ootmCount").asInt() != 0) {
            throw new IllegalStateException("Not every texture streamed: " + stats);
        }
        if (flight.flying().isEmpty()) {
            throw new IllegalStateException("The probe took no sample during the flight");
        }
        double peakMb = Units.toMegabytes(stats.get("poolPeakBytes").asLong());
        double streamedMb = Units.toMegabytes(stats.get("streamedInBytes").asLong());
        long mostFiles = Math.max(mostFiles(flight.loading()), mostFiles(flight.flying()));
        return List.of(
                new Row(
                        WHAT + "peak use of the pool",
                        "PoolSize",
                        Target.atMost(100, "%"),
                        List.of(100 * peakMb / POOL_MB),
                        Samples.rounded(peakMb) + " MB of " + POOL_MB + " MB"),
                new Row(
                        WHAT + "mips streamed in",
                        "PoolSize",
                        Target.atLeast(3, "x"),
                        List.of(streamedMb / POOL_MB),
                        Samples.rounded(streamedMb) + " MB"),
                new Row(
                        WHAT + "sharp pixels, mean in real time",
                        "Every mip resident",
                        Target.atLeast(99, "%"),
                        List.of(stats.get("meanSharpPercent").asDouble()),
                        "least " + Samples.rounded(stats.get("minSharpPercent").asDouble()) + "%"),
                lateAgainstEarly("live heap", flight.flying(), Sample::heapBytes),
                lateAgainstEarly("process memory outside the heap", flight.flying(), Sample::outsideBytes),
                new Row(
                        WHAT + "most open files, with the load",
                        "Before the program starts",
                        Target.atMost(32, " more"),
                        List.of((double) mostFiles),
                        "of " + CITY.textureCount() + " texture files"));
    }

    /** Skips the samples in which the pool fills and the compiler warms up: the first half, or 30 s of a long flight. */
    private static Row lateAgainstEarly(String what, List<Sample> samples, ToLongFunction<Sample> bytes) {
        int skipped = Math.min(samples.size() / 2, 15);
        int count = Math.min((samples.size() - skipped) / 2, 15);
        Samples early = megabytes(samples.subList(skipped, skipped + count), bytes);
        Samples late = megabytes(samples.subList(samples.size() - count, samples.size()), bytes);
        return Row.costRatio(
                WHAT + what + " at the end",
                "Just after the pool has filled",
                Target.atMost(1.05, "x"),
                late,
                early,
                "MB");
    }

    private static Samples megabytes(List<Sample> samples, ToLongFunction<Sample> bytes) {
        return new Samples(samples.stream()
                .map(sample -> Units.toMegabytes(bytes.applyAsLong(sample)))
                .toList());
    }

    private static long mostFiles(List<Sample> samples) {
        return samples.stream().mapToLong(Sample::mostFiles).max().orElse(0);
    }
}
