package dev.mipscope.app.demo;

import dev.mipscope.scene.model.SceneException;
import dev.mipscope.testing.AppRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The demo world with its textures at a sixteenth of their sides, generated once for all tests of a JVM. With the picture, the
 * tails and the pool scaled to match, it streams as the real one does, with four mips fewer.
 */
public final class ScaleModel {
    static final int DIVISOR = 16;

    /** Each of the JVMs that run tests side by side has its own, as the tests change the cache. */
    private static final Path FOLDER = Path.of("target", "demo-scale-model", System.getProperty("mipscope.fork", "1"))
            .toAbsolutePath();

    private static @Nullable Path forest;

    private ScaleModel() {}

    static synchronized Path forest() throws IOException, SceneException {
        if (forest == null) {
            deleteEarlierModel();
            forest = DemoWorld.ensure(
                    FOLDER.resolve("cache"), new DemoFiles(DemoWorld.SEED, DIVISOR), (done, total) -> {});
        }
        return forest;
    }

    /** A folder for {@code --cache}, in which a run with no scene finds the model. */
    public static Path cache() throws IOException, SceneException {
        forest();
        return FOLDER.resolve("cache");
    }

    /** A run on the none device that finds the model in its cache, and fails on any warning. */
    static AppRun run(Path folder) throws IOException, SceneException {
        return AppRun.bare(folder)
                .args("--cache", cache())
                .args("--device", "none", "--json", "--strict", "--size", "80x45")
                .set("PoolSize=0.25", "MemoryMargin=0.015625", "MinTextureResidentMipCount=3");
    }

    private static void deleteEarlierModel() throws IOException {
        try (Stream<Path> paths = Files.walk(Files.createDirectories(FOLDER))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
