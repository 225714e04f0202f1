package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.console.text.Formats;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Follows each kind of advice and measures the whole picture. A wall fills most of it and a sign the rest, and each needs
 * 256 x 256, which takes 43 KB. A pool of 0.1 MB less its margin holds one of them and not both.
 */
class HarmlessAdviceTest extends AppFixture {
    private static final String TIGHT = "Set PoolSize 0.1";

    /** {@code cause} limits the sign, and {@code undo} follows once the advice has been tried. */
    private record Fault(String limit, String cause, String undo) {}

    private static final List<Fault> FAULTS = List.of(
            new Fault("Budget", TIGHT, TIGHT),
            new Fault("LODBias", "SetTexture sign LODBias 3", TIGHT),
            new Fault("LODBias", "Set TEXTUREGROUP_World.LODBias 3", TIGHT),
            new Fault("LODBias", "Set GlobalLODBias 3", TIGHT),
            new Fault("MaxLODSize", "Set TEXTUREGROUP_World.MaxLODSize 128", TIGHT),
            new Fault("MaxTextureMipCount", "Set MaxTextureMipCount 8", TIGHT),
            new Fault("Cinematic", "SetTexture sign NumCinematicMipLevels 3", "ForceMipsResident sign 0"),
            new Fault("Distance", "SetObject board StreamingDistanceMultiplier 0.25", TIGHT),
            new Fault("Distance", "Set StreamingBoost 0.25", TIGHT),
            new Fault("OutOfMemory", "SetTexture sign NeverStream True", "SetTexture sign NeverStream False"));

    private RunningApp start(Path scene) {
        return AppRun.offscreen(folder, scene, 256, 256)
                .args("--camera", "0 0 0.5 0 0 0 90")
                .start();
    }

    private Path wallAndSign() {
        return scene(
                Quad.unlit("wall", -0.1f, 0, -0.05f, 1, rainbow("brick", 1024)),
                Quad.unlit("board", 0.9f, 0, -0.05f, 1, rainbow("sign", 1024)));
    }

    private static JsonNode investigate(RunningApp app, String words, String name) {
        return Transcript.texture(app.ask("StreamAllResources", "InvestigateTexture " + words), name);
    }

    private static List<String> commandsIn(JsonNode texture) {
        return texture.get("commands").valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void noStepOfAnyCureMakesThePictureWorseAndTheLastLeavesItSharp() {
        try (RunningApp app = start(wallAndSign())) {
            for (Fault fault : FAULTS) {
                app.ask(TIGHT, "StreamAllResources", fault.cause());
                JsonNode sign = investigate(app, "sign", "sign");
                assertThat(sign.get("limit").asText()).as("%s", fault).isEqualTo(fault.limit());

                JsonNode before = app.ask("Measure");
                for (String command : commandsIn(sign)) {
                    JsonNode after = app.ask(command, "StreamAllResources", "Measure");
                    for (String figure : List.of("sharpPercent", "sourceSharpPercent")) {
                        assertThat(after.get(figure).asDouble())
                                .as("%s after %s, of %s", figure, command, sign.get("advice"))
                                .isGreaterThanOrEqualTo(before.get(figure).asDouble());
                    }
                    before = after;
                }

                assertThat(investigate(app, "sign", "sign").get("residentMips").asInt())
                        .as("%s", sign.get("advice"))
                        .isGreaterThanOrEqualTo(9);
                app.ask(fault.undo());
            }
        }
    }

    @Test
    void forcingThatCostsMoreThanItGainsIsPricedAndNotAdvised() {
        try (RunningApp app = start(wallAndSign())) {
            app.ask(TIGHT);
            JsonNode sign = investigate(app, "sign", "sign");
            double before = app.ask("Measure").get("sharpPercent").asDouble();

            double forced = app.ask("SetTexture sign bForceMipStreaming True", "StreamAllResources", "Measure")
                    .get("sharpPercent")
                    .asDouble();

            assertThat(forced).isLessThan(before - 50);
            assertThat(commandsIn(sign)).containsExactly("Set PoolSize 1");
            assertThat(sign.get("advice").asText())
                    .contains("from " + Formats.percent(before) + " to " + Formats.percent(forced) + " sharp");
        }
    }

    @Test
    void aTextureWhosePixelsLackNothingGetsNoAdvice() {
        try (RunningApp app = start(wallAndSign())) {
            for (String harmless : List.of(
                    "Set PoolSize 0",
                    "SetTexture brick LODBias 2",
                    "SetTexture brick LODBias 0",
                    "Set TEXTUREGROUP_World.MaxLODSize 256")) {
                app.ask(harmless);
                JsonNode brick = investigate(app, "", "brick");

                assertThat(brick.get("advice").asText()).startsWith("No pixel lacks a mip of it.");
                assertThat(commandsIn(brick)).as(harmless).isEmpty();
            }
        }
    }

    @Test
    void adviceAtAPixelSpeaksOnlyOfTheObjectThere() {
        String shared = rainbow("brick", 1024);
        Path scene = scene(Quad.unlit("ahead", 0, 0, -3, 1, shared), Quad.unlit("behind", 0, 0, 2, 1, shared));
        try (RunningApp app = simulated(scene).args("--camera", "0 0 0 0 0 -1").start()) {
            JsonNode brick = investigate(app, "", "brick");

            assertThat(brick.at("/instances/0/object").asText()).isEqualTo("behind");
            assertThat(brick.get("advice").asText()).doesNotContain("behind");
            // From 3 away it needs 208 texels of the 512 that are resident.
            assertThat(commandsIn(brick)).containsExactly("SetObject ahead StreamingDistanceMultiplier 4");
        }
    }

    @Test
    void withNoPixelsToWeighACureNamesTheTexturesThatPayForIt() {
        try (RunningApp app = simulated(row(2))
                .args("--camera", "0 0 0.5 0 0 0")
                .set("PoolSize=0.75", "MemoryMargin=0")
                .start()) {
            app.ask("SetObject panel1 StreamingDistanceMultiplier 12");

            assertThat(investigate(app, "poster1", "poster1").get("advice").asText())
                    .contains("That takes mips from poster0");
        }
    }

    @Test
    void thePoolThatMeasureNamesAlsoHoldsWhatIsForced() {
        try (RunningApp app = start(scene(
                Quad.unlit("wall", 0, 0, -0.05f, 1, rainbow("brick", 1024)),
                Quad.unlit("behind", 0, 0, 50, 1, rainbow("portrait", 2048))))) {
            long poolMb = app.ask("SetTexture portrait bForceMipStreaming True", "Measure")
                    .get("neededPoolMB")
                    .asLong();

            // 2.67 MB are forced and the wall takes 0.05, in three quarters of the pool.
            assertThat(poolMb).isEqualTo(4);
            assertThat(app.ask("Set PoolSize " + poolMb, "StreamAllResources", "Measure")
                            .get("sharpPercent")
                            .asDouble())
                    .isEqualTo(100);
        }
    }
}
