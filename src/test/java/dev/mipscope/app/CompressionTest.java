package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compression and MaxLODSize as keys of a texture, and compression as a cause in InvestigateTexture. */
class CompressionTest extends AppFixture {
    private Quad quad(String file, int place, IntBinaryOperator argbAt) {
        TestImages.png(folder.resolve(file), 256, 256, argbAt);
        return Quad.unlit("quad" + place, 10f * place, 0, 0, 1, file);
    }

    private static List<String> formats(RunningApp app, String... names) {
        JsonNode list = app.ask("ListTextures");
        return List.of(names).stream()
                .map(name -> Transcript.texture(list, name).get("format").asText())
                .toList();
    }

    private static JsonNode investigate(RunningApp app, String name) {
        return Transcript.texture(app.ask("StreamAllResources", "InvestigateTexture " + name), name);
    }

    private static String[] cureAll(JsonNode texture) {
        return texture.get("cureAll").valueStream().map(JsonNode::asText).toArray(String[]::new);
    }

    @Test
    void aTexturesOwnCompressionWinsOverItsGroupsAndThatOverTheProgramsOwn() throws Exception {
        Files.createDirectory(folder.resolve("other"));
        Path scene = scene(
                quad("sign.png", 0, (x, y) -> RED),
                quad("other/sign.png", 1, (x, y) -> BLUE),
                quad("wall.png", 2, (x, y) -> GREEN));
        // Saved by Notepad: UTF-16 with a mark, and CRLF.
        Path ini = Files.writeString(
                folder.resolve("a.ini"),
                "[Texture sign_2]\r\ncompression = BC7 \r\n[Texture wall]\r\nLODGroup=Skybox\r\n[SystemSettings]\r\nTEXTUREGROUP_Skybox=(Compression=\"None\")\r\n",
                StandardCharsets.UTF_16);
        try (RunningApp app = simulated(scene).args("--strict", "--ini", ini).start()) {
            assertThat(formats(app, "sign", "sign_2", "wall")).containsExactly("BC1", "BC7", "RGBA8");
            app.ask("Set Compression bc7", "SetTexture sign_2 Compression bc");
            assertThat(formats(app, "sign", "sign_2", "wall")).containsExactly("BC7", "BC1", "RGBA8");
            app.ask(
                    "Set TEXTUREGROUP_World.Compression none",
                    "SetTexture sign_2 Compression Auto",
                    "SetTexture wall LODGroup Weapon");
            assertThat(formats(app, "sign", "sign_2", "wall")).containsExactly("RGBA8", "RGBA8", "BC7");
        }
    }

    @Test
    void aTexturesOwnMaxLodSizeCapsItAndIsCuredWithItsGroups() {
        try (RunningApp app =
                simulated(wall()).args("--camera", "0 0 0.5 0 0 0").start()) {
            app.ask("SetTexture brick MaxLODSize 128", "Set TEXTUREGROUP_World.MaxLODSize 512");
            JsonNode capped = investigate(app, "brick");
            assertThat(capped.get("allowedMips").asInt()).isEqualTo(8);
            assertThat(capped.get("limit").asText()).isEqualTo("MaxLODSize");
            assertThat(capped.get("compressionPsnrDb").isNull())
                    .as("a DDS has no original to compare with")
                    .isTrue();

            app.ask(cureAll(capped));
            assertThat(investigate(app, "brick").get("residentMips").asInt()).isEqualTo(11);
        }
    }

    /** Red, green and blue in one block lie on no line, which BC1 needs, but on two. Noise lies on neither. */
    @ParameterizedTest
    @CsvSource({"stripes, BC7, 0", "noise, RGBA8, 0", "noise, RGBA8, 0.1"})
    void aVisibleErrorIsNamedFromNearByAndItsCureEndsIt(String pattern, String cured, String poolMb) {
        Random random = new Random(3);
        // Each row of blocks shifts the stripes, or the image would be kept whole as a palette.
        int[] stripes = {RED, GREEN, BLUE, BLUE};
        Path scene = scene(quad(
                "sign.png",
                0,
                (x, y) -> pattern.equals("noise") ? random.nextInt() | 0xFF000000 : stripes[(x + y / 4) % 4]));
        try (RunningApp app = AppRun.offscreen(folder, scene, 160, 90)
                .set("PoolSize=" + poolMb)
                .args("--camera", "0 0 5 0 0 0")
                .start()) {
            JsonNode far = investigate(app, "sign");
            assertThat(far.get("verdict").asText()).isEqualTo("Sharp");
            assertThat(far.get("compressionPsnrDb").asDouble()).isBetween(5.0, 20.0);
            assertThat(cureAll(far)).isEmpty();

            app.ask("Camera 0 0 0.35 0 0 0");
            JsonNode near = investigate(app, "sign");
            assertThat(near.get("verdict").asText()).isEqualTo("Blocky");
            assertThat(near.get("causes").findValuesAsText("limit")).containsExactly("Compression");
            assertThat(near.get("commands")).isEqualTo(near.get("cureAll"));

            app.ask(cureAll(near));
            JsonNode after = investigate(app, "sign");
            assertThat(after.get("format").asText()).isEqualTo(cured);
            assertThat(after.get("verdict").asText()).isEqualTo("Sharp");
        }
    }

    @Test
    void anErrorThatDoesNotShowIsGivenButNotBlamed() {
        Path scene = scene(quad("sky.png", 0, (x, y) -> 0xFF000000 | x << 8 | y));
        try (RunningApp app = AppRun.offscreen(folder, scene, 160, 90)
                .args("--camera", "0 0 0.35 0 0 0")
                .start()) {
            JsonNode sky = investigate(app, "sky");
            assertThat(sky.get("verdict").asText()).isEqualTo("Sharp");
            assertThat(sky.get("compressionPsnrDb").asDouble()).isBetween(38.0, 50.0);
            assertThat(sky.get("commands")).isEmpty();
        }
    }
}
