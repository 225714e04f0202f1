package dev.mipscope.app.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.app.WorldFixture;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenCommandTest extends WorldFixture {
    @Test
    void openingReplacesEverythingAndFreesItsNames() {
        String vault = square("vault", 50);
        Transcript run = facingTheWall()
                .exec("LoadLevel cellar " + vault, "Spawn crate " + vault + " 0 0 0", "StreamAllResources")
                .exec("Open " + vault, "ListObjects; ListLevels; Camera; Wait 10; ListTextures; Stat Streaming")
                .succeed();

        assertThat(columns(run.answer("ListObjects").get("objects"), "name", "owner"))
                .containsExactly("vault main");
        assertThat(columns(run.answer("ListLevels").get("levels"), "id", "state"))
                .containsExactly("main Shown");
        assertThat(run.answer("Camera").at("/target/2").asDouble()).isEqualTo(50);
        assertThat(columns(run.answer("ListTextures").get("textures"), "name", "residentMips"))
                .containsExactly("vault 11");
        // A whole BC1 chain from 1024 texels across, and its tail of 64 kept apart.
        assertThat(run.answer("Stat Streaming").get("poolUsedBytes").asLong()).isBetween(699_064L, 699_064L + 2744);
    }

    @Test
    void aSectionAppliesToTheSameTextureHoweverOftenItsSceneIsOpened() throws IOException {
        Files.createDirectories(folder.resolve("x"));
        Files.createDirectories(folder.resolve("y"));
        Quad second = Quad.unlit("door", 2, 0, 0, 1, rainbow("y/wall", 256));
        Path scene = scene(Quad.unlit("door", 0, 0, 0, 1, rainbow("x/wall", 64)), second);
        TestScenes.write(folder.resolve("other.gltf"), second);
        Files.writeString(folder.resolve("my.ini"), "[Texture wall_2]\nLODGroup=TEXTUREGROUP_Character\n");

        Transcript run = simulated(scene)
                .args("--ini", "my.ini")
                .exec("Open scene.gltf; Open scene.gltf; ListTextures; ListObjects")
                .exec("Open other.gltf; ListTextures; ListObjects")
                .succeed();

        assertThat(run.answers("ListTextures"))
                .map(answer -> columns(answer.get("textures"), "name", "group"))
                .containsExactly(List.of("wall_2 Character", "wall World"), List.of("wall World"));
        assertThat(run.answers("ListObjects"))
                .map(answer -> columns(answer.get("objects"), "name"))
                .containsExactly(List.of("door", "door_2"), List.of("door"));
    }

    @Test
    void extraViewsAndBoostsEndWithTheirScene() {
        Transcript run = facingTheWall()
                .exec("AddViewLocation 0 0 1 1000; Boost view 1000 1000; " + LIST)
                .exec("Open " + square("vault", 0), "Camera 0 0 8 0 0 0; Wait 10; " + LIST)
                .succeed();

        assertThat(demands(run, "brick")).containsExactly("Static 11", "absent");
        assertThat(demands(run, "vault")).containsExactly("absent", "Static 8");
    }

    @Test
    void aFileThatDoesNotOpenLeavesTheSceneAsItWas() throws IOException {
        Files.writeString(folder.resolve("bad.gltf"), "{");
        Files.writeString(folder.resolve("bad.png"), "no picture");
        Transcript run = facingTheWall()
                .exec("Open bad.gltf; Open bad.png; Open gone.glb; ListObjects; Camera")
                .run();

        assertThat(errors(run)).hasSize(3);
        assertThat(columns(run.answer("ListObjects").get("objects"), "name")).containsExactly("wall");
        assertThat(run.answer("Camera").at("/eye/2").asDouble()).isEqualTo(100);
    }

    @Test
    void aSceneLooksTheSameInAnyUnitEvenAfterOneInAnother() throws IOException {
        for (float side : new float[] {1e-3f, 1e6f}) {
            TestScenes.write(
                    folder.resolve(side < 1 ? "tiny.gltf" : "vast.gltf"),
                    Quad.unlit("wall", 0, 0, 0, side, rainbow("brick", 256)));
        }
        Transcript run = AppRun.in(folder)
                .args("vast.gltf", "--json", "--device", "offscreen", "--fixed-step", "--size", "64x48")
                .exec("StreamAllResources; Screenshot vast.png; Camera")
                .exec("Open tiny.gltf; StreamAllResources; Screenshot tiny.png; Camera")
                .succeed();

        List<JsonNode> cameras = run.answers("Camera");
        assertThat(cameras.get(0).at("/eye/2").asDouble()
                        / cameras.get(1).at("/eye/2").asDouble())
                .isCloseTo(1e9, within(1e4));
        assertThat(picture("tiny.png").getRGB(32, 24))
                .isEqualTo(picture("vast.png").getRGB(32, 24))
                .isNotEqualTo(picture("tiny.png").getRGB(1, 24));
    }
}
