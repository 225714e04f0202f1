package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Scenes of many objects in a small heap. 150 MB has room for 50,000 objects, and not for twice that. */
class FullHeapTest extends WorldFixture {
    private static final int OBJECTS = 50_000;

    @Test
    void whatDoesNotFitBesideTheSceneIsRefusedAndTheRunGoesOn() throws IOException {
        Transcript run = simulated(crowd(OBJECTS))
                .env("JDK_JAVA_OPTIONS", heapOf(150))
                .exec("Open scene.gltf", "LoadLevel more scene.gltf", "Spawn most scene.gltf 0 0 0")
                .exec("LoadLevel small " + square("vault", 5), "ListLevels")
                .run();

        assertThat(errors(run)).isNotEmpty().allMatch(error -> error.contains("not enough memory"));
        assertThat(columns(run.answer("ListLevels").get("levels"), "id", "objectCount"))
                .contains("main " + OBJECTS, "small 1");
    }

    @Test
    void aSceneOpensOverItselfAgainAndAgainIfThereIsRoomToReadIt() throws IOException {
        Transcript run = simulated(crowd(OBJECTS / 2))
                .env("JDK_JAVA_OPTIONS", heapOf(110))
                .exec("Open scene.gltf; Open scene.gltf; Open scene.gltf")
                .succeed();

        assertThat(columns(run.answers("Open"), "objectCount")).containsExactly("25000", "25000", "25000");
    }

    @Test
    void copiesOfASpawnedFileAreRefusedOnceTheyFillTheHeap() throws IOException {
        Files.move(crowd(10_000), folder.resolve("crowd.gltf"));
        String[] spawns = new String[20];
        Arrays.setAll(spawns, i -> "Spawn copy" + i + " crowd.gltf 0 0 0");

        Transcript run = facingTheWall()
                .env("JDK_JAVA_OPTIONS", heapOf(100))
                .exec(spawns)
                .exec("Despawn copy0", "Camera")
                .run();

        assertThat(errors(run)).isNotEmpty().allMatch(error -> error.contains("not enough memory"));
        assertThat(run.answer("Camera").at("/eye/2").asDouble()).isEqualTo(100);
    }

    /** With the usual young generation, the scene overflows the old one and every collection becomes a full one. */
    private static String heapOf(int megabytes) {
        return "-Xmx" + megabytes + "m -Xms" + megabytes + "m -XX:NewRatio=9 -XX:SurvivorRatio=1";
    }

    private Path crowd(int objects) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Path scene = wall();
        ObjectNode root = (ObjectNode) json.readTree(scene.toFile());
        root.remove("scenes");
        ArrayNode nodes = root.putArray("nodes");
        for (int i = 0; i < objects; i++) {
            nodes.addObject()
                    .put("mesh", 0)
                    .putArray("translation")
                    .add(i % 300)
                    .add(i / 300)
                    .add(0);
        }
        json.writeValue(scene.toFile(), root);
        return scene;
    }
}
