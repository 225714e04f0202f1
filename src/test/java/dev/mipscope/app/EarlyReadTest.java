package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.testing.TestScenes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlyReadTest {
    @TempDir
    Path folder;

    /** A square that uses an unknown extension, and whose image is not a local file. */
    private Path sceneWithTwoWarnings() throws IOException {
        Path file = TestScenes.write(
                folder.resolve("wall.gltf"), TestScenes.Quad.unlit("wall", 0, 0, 0, 1, "ftp://images.invalid/a.png"));
        return Files.writeString(
                file, Files.readString(file).replace("\"extensionsUsed\":[", "\"extensionsUsed\":[\"EXT_unknown\","));
    }

    @Test
    void warningsComeInOrderOnTheThreadThatTakesTheScene() throws Exception {
        Path file = sceneWithTwoWarnings();
        List<String> warnings = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        try (EarlyRead early = new EarlyRead(file)) {
            ModelDraft draft = early.take(
                    warning -> {
                        warnings.add(warning);
                        threads.add(Thread.currentThread());
                    },
                    () -> {});

            assertThat(draft.files()).contains(file);
        }
        assertThat(warnings).hasSize(2);
        assertThat(warnings.get(0)).contains("EXT_unknown");
        assertThat(warnings.get(1)).contains("only local files");
        assertThat(threads).containsOnly(Thread.currentThread());
    }

    @Test
    void aRefusalIsThrownAsItIsAfterTheWarningsThatLedUpToIt() throws Exception {
        Path file = sceneWithTwoWarnings();
        Files.delete(folder.resolve("wall.gltf.bin"));
        List<String> warnings = new ArrayList<>();
        try (EarlyRead early = new EarlyRead(file)) {
            assertThatThrownBy(() -> early.take(warnings::add, () -> {}))
                    .isInstanceOf(SceneException.class)
                    .hasMessageContaining("wall.gltf.bin");
        }
        assertThat(warnings).first().asString().contains("EXT_unknown");
    }
}
