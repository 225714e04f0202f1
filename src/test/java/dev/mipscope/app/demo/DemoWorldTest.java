package dev.mipscope.app.demo;

import static dev.mipscope.app.demo.ScaleModel.DIVISOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.scene.model.SceneException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoWorldTest {
    private static final String NORMAL_MAPS_AND_ALPHA =
            "(.*_normal|.*_leaves|spruce_needles|fern|grass|daisies|asters|scorch|moss|trail_mark|flame|smoke)\\.dds";

    private static Path forestFile;
    private static JsonNode forest;
    private static JsonNode cave;

    @BeforeAll
    static void read() throws SceneException, IOException {
        forestFile = ScaleModel.forest();
        forest = new ObjectMapper().readTree(forestFile.toFile());
        cave = new ObjectMapper()
                .readTree(forestFile.resolveSibling("cave.gltf").toFile());
    }

    @Test
    void oneThreadInReverseOrderMakesTheSameBytesAsAllCores() throws IOException {
        List<Map.Entry<String, Supplier<byte[]>>> files = new ArrayList<>(
                new DemoFiles(DemoWorld.SEED, DIVISOR).contents().entrySet());
        Collections.reverse(files);

        for (Map.Entry<String, Supplier<byte[]>> file : files) {
            assertThat(file.getValue().get())
                    .as(file.getKey())
                    .isEqualTo(Files.readAllBytes(forestFile.resolveSibling(file.getKey())));
        }
    }

    @Test
    void anotherSeedMakesAnotherWorld() {
        Map<String, Supplier<byte[]>> other = new DemoFiles(DemoWorld.SEED + 1, DIVISOR).contents();

        assertThat(other)
                .hasEntrySatisfying(
                        "sky.dds",
                        sky -> assertThat(forestFile.resolveSibling("sky.dds"))
                                .binaryContent()
                                .isNotEqualTo(sky.get()));
    }

    @Test
    void theTexturesOfForestAndCaveComeToThreeTimesTheDefaultPool() throws IOException {
        List<String> used = new ArrayList<>(forest.get("images").findValuesAsText("uri"));
        used.addAll(cave.get("images").findValuesAsText("uri"));
        long fullBytes = 0;
        for (String file : new DemoFiles(DemoWorld.SEED, DIVISOR).contents().keySet()) {
            if (!file.endsWith(".dds")) {
                continue;
            }
            // A DDS header has the height at byte 12 and the width at byte 16.
            ByteBuffer header = ByteBuffer.wrap(Files.readAllBytes(forestFile.resolveSibling(file)))
                    .order(ByteOrder.LITTLE_ENDIAN);
            boolean isBc1 = !file.matches(NORMAL_MAPS_AND_ALPHA);
            // BC1 takes half a byte for each texel, BC3 and BC5 a whole one, and the mips add a third.
            long bytes = 4L * header.getInt(12) * DIVISOR * header.getInt(16) * DIVISOR / (isBc1 ? 6 : 3);
            long scaledBytes = bytes / DIVISOR / DIVISOR;
            assertThat(Files.size(forestFile.resolveSibling(file))).as(file).isBetween(scaledBytes, scaledBytes + 256);
            fullBytes += used.contains(file) ? bytes : 0;
        }

        assertThat(fullBytes).isGreaterThanOrEqualTo(3 * (64L << 20));
    }

    @Test
    void theForestHasEveryPart() {
        assertThat(forest.get("nodes").findValuesAsText("name"))
                .contains(
                        "camera",
                        "sky",
                        "terrain_a1",
                        "terrain_g7",
                        "oak_001",
                        "birch_001",
                        "maple_001",
                        "spruce_001",
                        "boulder_001",
                        "ferns",
                        "daisies",
                        "sign_01",
                        "sign_07",
                        "cliff_arch",
                        "crag_001",
                        "walker",
                        "campfire_logs",
                        "decal_scorch",
                        "decal_moss",
                        "decal_trail_mark",
                        "rune_stone",
                        "teleport_pad_near");
        assertThat(forest.get("materials").findValues("sky")).hasSize(1);
        assertThat(forest.get("materials").findValues("decal")).hasSize(3);
        assertThat(forest.get("materials").findValues("additive")).hasSize(1);
        assertThat(forest.get("nodes").findValues("emitter")).hasSize(2);
        assertThat(forest.get("nodes").findValues("skin")).hasSize(1);
        assertThat(forest.at("/animations/0/channels").findValuesAsText("path")).contains("translation", "rotation");
        assertThat(forest.get("textures").findValuesAsText("cinematicMips")).containsExactly("1", "1");
    }

    @Test
    void theCaveIsALightmappedLevelOfItsOwn() {
        assertThat(forest.at("/scenes/0/extras/mipscope/levels/0/uri").asText()).isEqualTo("cave.gltf");
        assertThat(cave.get("materials").findValues("lightmap")).hasSize(3);
    }

    @Test
    void aCacheThatCannotBeWrittenIsNamed(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThatThrownBy(() -> DemoWorld.ensure(file, (done, total) -> {}))
                .isInstanceOf(SceneException.class)
                .hasMessageContainingAll(file.toString(), "--cache");
    }
}
