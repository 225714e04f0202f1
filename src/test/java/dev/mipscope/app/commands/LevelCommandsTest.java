package dev.mipscope.app.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.app.WorldFixture;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class LevelCommandsTest extends WorldFixture {
    private static final String CELLAR =
            "{'levels':[{'id':'cellar','uri':'vault.gltf','loadWithin':{'min':[-5,-5,50],'max':[5,5,60]}}]}";

    @Test
    void onlyAShownLevelMakesDemandAndUnloadingFreesIt() {
        Transcript run = facingTheWall()
                .exec("Stat Streaming; LoadLevel cellar " + square("vault", 96) + " -hidden", LIST)
                .exec("ListObjects; ShowLevel cellar", LIST, "InvestigateTexture")
                .exec("Boost cellar 2 1", LIST, "StreamAllResources; HideLevel cellar; Wait 11s", LIST)
                .exec("PrestreamTextures cellar 5", LIST)
                .exec("UnloadLevel cellar; Wait 10", LIST, "Stat Streaming; ListLevels")
                .succeed();

        assertThat(demands(run, "vault"))
                .containsExactly(
                        "LastRenderTime 7", "Static 9", "Static 10", "LastRenderTime 7", "Forced 11", "absent");
        assertThat(columns(run.answer("ListObjects").get("objects"), "name", "owner", "shown"))
                .containsExactly("wall main true", "vault cellar false");
        assertThat(columns(run.answer("InvestigateTexture").get("textures"), "name"))
                .containsExactly("vault");
        assertThat(columns(run.events("Level"), "id", "state", "objectCount", "textureCount"))
                .containsExactly("cellar Hidden 1 1", "cellar Unloaded 0 0");
        // The wall's tail: a BC1 chain from 64 texels across.
        assertThat(columns(run.answers("Stat Streaming"), "poolUsedBytes")).containsExactly("2744", "2744");
        assertThat(columns(run.answer("ListLevels").get("levels"), "id", "state"))
                .containsExactly("main Shown");
    }

    @Test
    void aNamedLevelComesAndGoesWithTheEye() throws IOException {
        square("vault", 50);
        Transcript run = simulated(withExtras(wall(), CELLAR))
                .args("--camera", "0 0 100 0 0 0")
                .exec(
                        "PrestreamTextures cellar 5; ListObjects cellar",
                        LIST,
                        "Camera 0 0 52 0 0 0",
                        LIST,
                        "Fly 1 0 0 100 0 0 0",
                        LIST)
                .run();

        assertThat(errors(run)).hasSize(2).containsOnly("The level cellar is not loaded.");
        assertThat(demands(run, "vault")).containsExactly("absent", "Static 10", "absent");
        assertThat(columns(run.events("Level"), "state")).containsExactly("Shown", "Unloaded");
    }

    @Test
    void inRealTimeTheLevelsRoundTheStartJoinTheStreamInAtLoad() throws IOException {
        square("vault", 50);
        Transcript run = realTime(withExtras(wall(), CELLAR))
                .args("--camera", "0 0 50.1 0 0 0")
                .exec(LIST)
                .succeed();

        // 72 pixels high at a distance of 0.1 is as 720 at 1.
        assertThat(Transcript.texture(run.answer(LIST), "vault")
                        .get("residentMips")
                        .asInt())
                .isEqualTo(11);
        assertThat(run.err()).containsPattern("Stream-in at load: AllLoaded: streamed in 1 texture .* in [0-9.]+ s");
    }

    @Test
    void inRealTimeALevelLoadsInTheBackgroundAndAFailureIsToldOnce() throws IOException {
        Files.writeString(folder.resolve("broken.gltf"), "{");
        Transcript run = realTime(wall())
                .exec("LoadLevel a " + square("attic", 1), "LoadLevel b broken.gltf; LoadLevel c broken.gltf -wait")
                .exec("LoadLevel d " + square("vault", 2) + " -wait")
                .run();

        assertThat(columns(run.answers("LoadLevel"), "ok", "state"))
                .containsExactly("true Loading", "true Loading", "false ", "true Shown");
        assertThat(columns(run.events("Level"), "id", "state"))
                .containsExactlyInAnyOrder("a Shown", "b Failed", "c Failed", "d Shown");
        assertThat(errors(run)).singleElement().asString().startsWith("The level c did not load: broken.gltf: ");
        assertThat(run.err()).containsOnlyOnce("did not load").contains("The level b did not load: broken.gltf: ");
    }

    @Test
    void inRealTimeStreamAllResourcesAndExpectWaitForALevel() {
        Transcript run = realTime(wall())
                .exec("LoadLevel a " + square("attic", 1) + "; StreamAllResources; ListTextures")
                .exec("LoadLevel b " + square("vault", 2) + "; Expect streamingTextures == 3")
                .succeed();

        assertThat(columns(run.answers("LoadLevel"), "state")).containsExactly("Loading", "Loading");
        assertThat(Transcript.texture(run.answer("ListTextures"), "attic")
                        .get("residentMips")
                        .asInt())
                .isGreaterThanOrEqualTo(7);
    }

    @Test
    void noGatePassesWithoutALevelThatDidNotLoad() throws IOException {
        Files.writeString(folder.resolve("vault.gltf"), "{");
        Transcript run = simulated(withExtras(wall(), CELLAR))
                .exec("Camera 0 0 55 0 0 0; Expect peakOverBudgetBytes == 0")
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(errors(run)).singleElement().asString().contains("leaves out the level cellar");
    }

    @Test
    void wrongCommandsSayWhatIsValidAndChangeNothing() {
        Transcript run = facingTheWall()
                .exec("LoadLevel cellar " + square("vault", 96), "ListLevels")
                .exec("LoadLevel Cellar vault.gltf; LoadLevel attic missing.gltf; HideLevel celar; UnloadLevel main")
                .exec("ListLevels")
                .run();

        assertThat(errors(run))
                .zipSatisfy(
                        List.of(
                                "Choose one other than: main, cellar.",
                                "missing.gltf: no such file",
                                "Did you mean cellar? Valid ids: main, cellar.",
                                "can be hidden, but not unloaded"),
                        (error, part) -> assertThat(error).contains(part));
        assertThat(run.answers("ListLevels").get(1))
                .isEqualTo(run.answers("ListLevels").get(0));
    }

    @Test
    void cookingCoversTheLevelsThatASceneNames() throws IOException {
        ImageIO.write(
                new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("vault.png").toFile());
        Path vault = TestScenes.write(folder.resolve("vault.gltf"), Quad.unlit("vault", 0, 0, 50, 1, "vault.png"));

        AppRun.in(folder).args(withExtras(wall(), CELLAR), "--cook").succeed();

        assertThat(simulated(vault).exec("Quit").succeed().err()).contains("1 texture, 0 of them newly cooked");
    }

    private AppRun realTime(Path scene) {
        return AppRun.in(folder)
                .args(scene, "--device", "offscreen", "--json", "--size", "128x72")
                .set("MaxAnisotropy=0");
    }
}
