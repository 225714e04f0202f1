package dev.mipscope.app.demo;

import dev.mipscope.base.FileFaults;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.texture.cook.CookProgress;
import java.io.IOException;
import java.nio.file.Path;

/** Generates the demo world in the cache. It is safe to call from any thread, and from several processes at once. */
public final class DemoWorld {
    /** Increase the version whenever the generated world changes. */
    private static final String FOLDER = "demo-v2";

    static final long SEED = 7;

    private DemoWorld() {}

    /** Returns the path of forest.gltf, after generating any missing files on all cores. */
    public static Path ensure(Path cacheFolder, CookProgress progress) throws SceneException {
        return ensure(cacheFolder, new DemoFiles(SEED, /* divisor= */ 1), progress);
    }

    static Path ensure(Path cacheFolder, DemoFiles files, CookProgress progress) throws SceneException {
        Path folder = cacheFolder.resolve(FOLDER);
        try {
            GeneratedFolder.ensure(folder, files.contents(), progress);
        } catch (IOException e) {
            String cause = FileFaults.cause(e);
            throw new SceneException(
                    folder, "the demo world cannot be written (" + cause + "); choose another folder with --cache", e);
        }
        return folder.resolve("forest.gltf");
    }
}
