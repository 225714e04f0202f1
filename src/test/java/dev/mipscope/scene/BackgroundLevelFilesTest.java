package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.Mipscope;
import dev.mipscope.scene.level.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackgroundLevelFilesTest {
    @Test
    void theFilesOfALevelThatLoadedInTheBackgroundAreNotWrittenOver(@TempDir Path folder) throws Exception {
        List<String> lines = new ArrayList<>();
        Path main = GltfFile.quad().writeGlb(folder.resolve("main.glb"));
        try (Mipscope mipscope = Mipscope.builder()
                        .cacheFolder(folder.resolve("cache"))
                        .output(lines::add)
                        .openSimulated();
                World world = World.open(main, mipscope, warning -> {}, false)) {
            Level level = world.loadLevel("cellar", GltfFile.quad().write(folder), true);
            while (level.state() == Level.State.LOADING) {
                mipscope.update();
                Views.update(world, 0);
            }

            mipscope.execute("Record \"" + folder.resolve("model.bin") + "\"");
            mipscope.update();
        }

        assertThat(String.join(" ", lines).replaceAll("\\s+", " ")).contains("this run has loaded it");
    }
}
