package dev.mipscope.bench.scale;

import dev.mipscope.api.View;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What ten times the textures cost to load and to list. Every name clashes with a sixth of the others. */
public final class TextureCountBenchmark implements Benchmark {
    private static final int FEW_HOUSES = 300;
    private static final City FEW = new City(FEW_HOUSES, 128, true);
    private static final City MANY = new City(10 * FEW_HOUSES, 128, true);
    /** Sorting by name takes n log n, which at these counts is 13 times as long. */
    private static final Target LINEAR = Target.atMost(13, "x");

    private static final int ROUNDS = 5;
    private static final int RUNS_PER_ROUND = 3;

    /**
     * This is written before each command to empty the processor's caches, as drawing a frame would. Otherwise only the
     * smaller world would stay in them.
     */
    private static final long[] CACHE_FILLER = new long[16 << 20];

    /** A world on the {@code none} device, with its tails and all that its first view wants. */
    private static final class Loaded implements AutoCloseable {
        private final Console console;
        private final Engine engine;
        private final World world;
        private long printedLines;

        Loaded(City city, Path scene, Path work) throws Exception {
            Output output = new Output();
            output.addSink(this::print);
            FrameClock frames = new FrameClock();
            console = new Console(output, frames::frame, frames::seconds);
            ConfigStack settings =
                    ConfigLoader.forViewer().settings(List.of("PoolSize=256")).load(output::warning);
            engine = new Engine(
                    new Engine.Parts(new NoneDevice(), true, settings, work.resolve("cache"), console, frames));
            world = World.open(scene, engine.api(), output::warning, true);
            engine.api().setView(new View(0, 2, 6, 720, 1));
            engine.streamInAtLoad();
            if (output.warningAndErrorCount() > 0
                    || world.textures().stream()
                                    .filter(texture -> texture.residentMips() > 0)
                                    .count()
                            != city.textureCount()) {
                throw new IllegalStateException("Not every texture of " + scene + " was loaded");
            }
        }

        private void print(Message message) {
            printedLines += message.lines().size();
        }

        /** Returns the processor time of one answer, with its text laid out. */
        double millis(String command) throws Exception {
            double millis = 0;
            for (int run = 0; run < RUNS_PER_ROUND; run++) {
                Arrays.setAll(CACHE_FILLER, i -> CACHE_FILLER[i] + 1);
                printedLines = 0;
                millis += Rounds.cpuMillis(() -> {
                    console.submit(command, Origin.SCRIPT);
                    console.drain();
                });
                if (console.scriptFailed() || printedLines < 5) {
                    throw new IllegalStateException(command + " gave no answer");
                }
            }
            return millis / RUNS_PER_ROUND;
        }

        /** Returns the processor time of changing one texture's bias, and then of changing it back, with a plan after each. */
        double setTextureMillis() throws Exception {
            double millis = 0;
            for (int bias : List.of(1, 0)) {
                Arrays.setAll(CACHE_FILLER, i -> CACHE_FILLER[i] + 1);
                console.submit("SetTexture south_2 LODBias " + bias, Origin.SCRIPT);
                millis += Rounds.cpuMillis(console::drain);
                engine.update();
                if (console.scriptFailed()) {
                    throw new IllegalStateException("SetTexture failed");
                }
            }
            return millis / 2;
        }

        @Override
        public void close() {
            world.close();
            engine.close();
        }
    }

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Path work = folders.work();
        Path few = WorldFolder.kept(FEW, work);
        Path many = WorldFolder.kept(MANY, work);
        List<Row> rows = new ArrayList<>();
        rows.add(row(
                "Loading, streaming in and closing a scene",
                LINEAR,
                Rounds.alternate(2, ROUNDS, () -> loadMillis(MANY, many, work), () -> loadMillis(FEW, few, work))));
        try (Loaded small = new Loaded(FEW, few, work);
                Loaded large = new Loaded(MANY, many, work)) {
            for (String command : List.of(
                    "ListStreamingTextures",
                    "ListTextures",
                    "InvestigateTexture south_2",
                    "InvestigateTexture south*",
                    "Stat Streaming")) {
                rows.add(row(
                        command,
                        LINEAR,
                        Rounds.alternate(4, ROUNDS, () -> large.millis(command), () -> small.millis(command))));
            }
            rows.add(row(
                    "SetTexture south_2 LODBias",
                    Target.atMost(2, "x"),
                    Rounds.alternate(4, 2 * ROUNDS, large::setTextureMillis, small::setTextureMillis)));
        }
        return rows;
    }

    /** Loading is timed by the wall clock, because it uses every core. */
    private static double loadMillis(City city, Path scene, Path work) throws Exception {
        System.gc();
        return Rounds.wallMillis(() -> new Loaded(city, scene, work).close());
    }

    private static Row row(String what, Target target, List<Samples> sides) {
        return Row.costRatio(
                what + ", " + MANY.textureCount() + " textures",
                "The same with a tenth of them",
                target,
                sides.get(0),
                sides.get(1),
                "ms");
    }
}
