package dev.mipscope.app;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.base.PictureSize;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** The frame thread's processor time for a whole frame that spawns or despawns a crate, in a yard full of crates. */
public final class SpawnBenchmark implements Benchmark {
    private static final int MOST_OBJECTS = 100_000;
    private static final int KINDS = 100;
    private static final int SPAWNS_PER_ROUND = 20;

    /** A scene that a crate is spawned into. */
    private record Yard(SteppedApp app, Path crate, int objects) implements AutoCloseable {
        static Yard open(Path work, int objects) throws Exception {
            Path folder = Files.createDirectories(work.resolve("yard"));
            SteppedApp app = new SteppedApp(
                    write(folder, "yard" + objects, objects),
                    DeviceKind.NONE,
                    new PictureSize(1280, 720),
                    work.resolve("cache"));
            return new Yard(app, write(folder, "crate", 1), objects);
        }

        /**
         * Spawns some crates and despawns them, one in each frame, and returns the mean time of either the spawns or
         * the despawns.
         */
        double millis(boolean ofSpawning) throws Exception {
            double spawning = millisOfEach("Spawn spawned%d \"" + crate + "\" 0 0 -5", objects + SPAWNS_PER_ROUND);
            double despawning = millisOfEach("Despawn spawned%d", objects);
            return ofSpawning ? spawning : despawning;
        }

        private double millisOfEach(String command, int objectsAfterwards) throws Exception {
            double millis = Rounds.cpuMillis(() -> {
                for (int i = 0; i < SPAWNS_PER_ROUND; i++) {
                    app.type(command.replace("%d", Integer.toString(i)));
                    app.frame();
                }
            });
            if (app.viewer.scene().objects().size() != objectsAfterwards) {
                throw new IllegalStateException(command + " did not run");
            }
            return millis / SPAWNS_PER_ROUND;
        }

        @Override
        public void close() {
            app.close();
        }
    }

    @Override
    public List<Row> run(Folders folders) throws Exception {
        List<Row> rows = new ArrayList<>();
        try (Yard full = Yard.open(folders.work(), MOST_OBJECTS);
                Yard tenth = Yard.open(folders.work(), MOST_OBJECTS / 10)) {
            for (boolean spawns : List.of(true, false)) {
                List<Samples> sides = Rounds.alternate(5, 9, () -> full.millis(spawns), () -> tenth.millis(spawns));
                rows.add(Row.costRatio(
                        "A frame with one " + (spawns ? "Spawn" : "Despawn") + " among 100,000 objects",
                        "The same with a tenth of them",
                        Row.Target.atMost(2, "x"),
                        sides.get(0),
                        sides.get(1),
                        "ms"));
            }
        }
        return rows;
    }

    /** Writes crates in a square grid, with the camera in its middle. */
    private static Path write(Path folder, String name, int count) throws IOException {
        GltfWriter gltf = new GltfWriter();
        int[] meshes = IntStream.range(0, Math.min(count, KINDS))
                .map(kind -> {
                    TestImages.dds(folder.resolve("wood" + kind + ".dds"), TextureFormat.BC1, 256, 256, new int[9]);
                    return gltf.mesh(
                            MeshBuilder.box(1, 1, 1),
                            gltf.material("wood" + kind).color("wood" + kind));
                })
                .toArray();
        int columns = (int) Math.ceil(Math.sqrt(count));
        for (int i = 0; i < count; i++) {
            gltf.node(name + "_" + i)
                    .mesh(meshes[i % meshes.length])
                    .at(new Vector3d(i % columns - columns / 2, 0, Math.floorDiv(i, columns) - columns / 2).mul(4));
        }
        gltf.camera(new Vector3d(2, 2, 2), new Vector3d(2, 2, -10), 60);
        Files.write(folder.resolve(name + ".bin"), gltf.buffer());
        return Files.write(folder.resolve(name + ".gltf"), gltf.json(name + ".bin"));
    }
}
