package dev.mipscope.bench.sponza;

import dev.mipscope.base.Units;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sponza in a game engine with and without its adapter. The adapter's own SponzaGame does the work, in the engine's JVM. */
public abstract class AdapterBenchmark implements Benchmark {
    public static final class Jme extends AdapterBenchmark {
        public Jme() {
            super("jMonkeyEngine", "jme", "jmonkey");
        }

        @Override
        Launches.Reply engineBytes(Game game, Sponza sponza) throws IOException {
            return game.launches().jMonkey(sponza.views(), JMonkeyViewer.TEXTURE_BYTES);
        }
    }

    public static final class Gdx extends AdapterBenchmark {
        public Gdx() {
            super("libGDX", "gdx", "libgdx");
        }

        @Override
        Launches.Reply engineBytes(Game game, Sponza sponza) throws IOException {
            return game.run("bytes", sponza.file(), List.of(), "bytes");
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // A target is a record of values.
    private enum Figure {
        PICTURE("The worst of Sponza's eight views in ENGINE, settled", Row.Target.atLeast(35, " dB")),
        MEMORY("Peak texture memory for a 99% sharp walk in ENGINE", Row.Target.atLeast(10, "x less")),
        LAUNCH("Launch to a 99% sharp frame in ENGINE, from a pack", Row.Target.atLeast(2, "x faster")),
        FRAME("Steady frame time in ENGINE", Row.Target.atMost(5, "% more"));

        final String what;
        final Row.Target target;

        Figure(String what, Row.Target target) {
            this.what = what;
            this.target = target;
        }

        Row row(String engine, List<Double> figures, String detail) {
            return new Row(what.replace("ENGINE", engine), "The engine alone", target, figures, detail);
        }
    }

    record Game(Launches launches, String adapter, String classPath, Path pack) {
        Launches.Reply run(String job, Path scene, List<String> arguments, String lineStart) throws IOException {
            List<String> words = new ArrayList<>(List.of(job, scene.toString(), pack.toString()));
            words.addAll(arguments);
            return launches.adapter(adapter, classPath, words, lineStart);
        }
    }

    private static final int LAUNCH_ROUNDS = 3;

    private final String engine;
    private final String adapter;
    private final String pomFolder;

    /** {@code adapter} names a folder of adapters, and {@code pomFolder} the one in src/bench that lists the engine's libraries. */
    private AdapterBenchmark(String engine, String adapter, String pomFolder) {
        this.engine = engine;
        this.adapter = adapter;
        this.pomFolder = pomFolder;
    }

    /** Asks how much texture memory the engine takes by itself. */
    abstract Launches.Reply engineBytes(Game game, Sponza sponza) throws IOException;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> found = Sponza.find(folders);
        Optional<Path> walk = folders.findData("flights/sponza-walk-1.txt");
        if (found.isEmpty() || walk.isEmpty()) {
            return Stream.of(Figure.values())
                    .map(figure -> figure.row(engine, List.of(), Sponza.MISSING + ", and flights/sponza-walk-1.txt"))
                    .toList();
        }
        Sponza sponza = found.get();
        Launches launches = new Launches(folders, sponza);
        Game game = new Game(
                launches,
                adapter,
                launches.compileAdapter(adapter, pomFolder),
                folders.work().resolve(adapter + "-pack"));
        game.run("pack", sponza.file(), List.of(), "packed");
        Path shipped = withoutImages(sponza.file(), folders.work().resolve("shipped"));

        String[] compared = game.run("compare", sponza.file(), sponza.views(), "decibels")
                .line()
                .split(" millis", -1);
        List<Double> decibels = numbers(compared[0]);
        List<Double> millis = numbers(compared[1]);
        Samples engineFrames = everyOther(millis, 0);
        Samples streamedFrames = everyOther(millis, 1);

        List<Double> pool = numbers(game.run("walk", shipped, List.of(walk.get().toString()), "pool")
                .line());
        double engineBytes = numbers(engineBytes(game, sponza).line()).get(0);

        List<String> firstView = sponza.views().subList(0, 1);
        List<Samples> seconds = Rounds.alternate(
                0,
                LAUNCH_ROUNDS,
                () -> game.run("streamed", shipped, firstView, "shown").seconds(),
                () -> game.run("engine", sponza.file(), firstView, "shown").seconds());
        return List.of(
                Figure.PICTURE.row(
                        engine,
                        List.of(Collections.min(decibels)),
                        "the best is " + Samples.rounded(Collections.max(decibels)) + " dB"),
                Figure.MEMORY.row(
                        engine,
                        List.of(engineBytes / pool.get(0)),
                        Samples.against(pool.get(0) / Units.MB, engineBytes / Units.MB, "MB") + "; "
                                + Samples.rounded(pool.get(1)) + "% sharp"),
                Figure.LAUNCH.row(
                        engine,
                        seconds.get(1).over(seconds.get(0)),
                        seconds.get(0).against(seconds.get(1), "s")),
                Figure.FRAME.row(
                        engine,
                        streamedFrames.over(engineFrames).stream()
                                .map(ratio -> 100 * (ratio - 1))
                                .toList(),
                        streamedFrames.against(engineFrames, "ms")));
    }

    /** Copies a glTF file and its buffers, as a game would ship them beside a pack. */
    private static Path withoutImages(Path scene, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (Stream<Path> files = Files.list(scene.getParent())) {
            for (Path file : files.filter(
                            each -> each.equals(scene) || each.toString().endsWith(".bin"))
                    .toList()) {
                Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return folder.resolve(scene.getFileName());
    }

    /** Returns the numbers after a line's first word. */
    private static List<Double> numbers(String line) {
        return Stream.of(line.split(" ", -1)).skip(1).map(Double::valueOf).toList();
    }

    private static Samples everyOther(List<Double> values, int first) {
        return new Samples(IntStream.range(0, values.size() / 2)
                .mapToObj(round -> values.get(2 * round + first))
                .toList());
    }
}
