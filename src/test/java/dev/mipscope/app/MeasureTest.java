package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pictures are 256 pixels square, and from {@link #FILLING} a unit square at the origin fills them. */
class MeasureTest extends AppFixture {
    private static final String FILLING = "Camera 0 0 0.5 0 0 0 90";

    /** A BC1 chain from 256 x 256 down, and one from 64 x 64, which is kept as a tail of its own. */
    private static final long BYTES_256 = 32768 + 8192 + 2048 + 512 + 128 + 32 + 3 * 8;

    private static final long TAIL_BYTES = 2048 + 512 + 128 + 32 + 3 * 8;

    private AppRun offscreen(Path scene) {
        return AppRun.offscreen(folder, scene, 256, 256).set("MaxAnisotropy=1");
    }

    private Path wallBeforeAPoster() {
        return scene(
                Quad.unlit("wall", 0, 0, 0, 1, rainbow("brick", 1024)),
                Quad.unlit("back", 0, 0, -0.01f, 1, rainbow("poster", 1024)));
    }

    @Test
    void measureAndInvestigateTellWhatIsSeenFromWhatIsHidden() {
        try (RunningApp app = offscreen(wallBeforeAPoster()).start()) {
            JsonNode measure = app.ask(FILLING, "StreamAllResources", "Measure");
            assertThat(measure.get("pixels").asInt()).isEqualTo(256 * 256);
            assertThat(measure.get("sharpPercent").asDouble()).isEqualTo(100);
            assertThat(measure.get("neededBytes").asLong()).isEqualTo(BYTES_256 + 2 * TAIL_BYTES);

            JsonNode brick = Transcript.texture(app.ask("InvestigateTexture -at 10 10"), "brick");
            assertThat(brick.get("measuredMips").asInt()).isEqualTo(9);
            JsonNode poster = Transcript.texture(app.ask("InvestigateTexture poster"), "poster");
            assertThat(poster.get("texelsPerPixel").isNull()).isTrue();
            assertThat(poster.get("advice").asText()).startsWith("No pixel shows it now.");

            JsonNode capped = app.ask("SetTexture brick LODBias 3", "StreamAllResources", "Stat Streaming");
            assertThat(capped.get("sharpPercent").asDouble()).isEqualTo(100);
            assertThat(capped.get("sourceSharpPercent").asDouble()).isZero();
            assertThat(app.finish().exitCode()).isZero();
        }
    }

    @Test
    void aMultiplierScalesMeasuredDemandWhileTheViewStandsStill() {
        try (RunningApp app = offscreen(wall()).start()) {
            app.ask(FILLING, "StreamAllResources", "SetObject wall StreamingDistanceMultiplier 0.5");
            assertThat(Transcript.texture(app.ask("ListTextures"), "brick")
                            .get("wantedMips")
                            .asInt())
                    .isEqualTo(8);
            assertThat(app.finish().exitCode()).isZero();
        }
    }

    @Test
    void measuredDemandSurvivesATextureBeingMadeAgain() {
        TestImages.png(folder.resolve("brick.png"), 256, 256, (x, y) -> 0xff000000 | x << 16 | y << 8);
        // The estimate asks for a tenth of what the pixels read.
        AppRun run = AppRun.offscreen(folder, scene(Quad.unlit("wall", 0, 0, 0, 1, "brick.png")), 256, 256)
                .set("MaxAnisotropy=2")
                .set("AnisotropyBoost=0.1");
        try (RunningApp app = run.start()) {
            app.ask(FILLING, "StreamAllResources");
            for (String remaking : new String[] {
                "Set Compression none; StreamAllResources",
                "SetTexture brick LODGroup TEXTUREGROUP_UI; SetTexture brick LODGroup TEXTUREGROUP_World; Wait 120",
                "LoseDevice; Wait 120"
            }) {
                JsonNode measure = app.ask((remaking + "; Measure").split("; ", -1));
                assertThat(measure.get("sharpPercent").asDouble()).as(remaking).isEqualTo(100);
            }
            assertThat(app.finish().exitCode()).isZero();
        }
    }

    @Test
    void countingGoesOnAfterALossAndAResize() {
        try (RunningApp app = offscreen(wall()).start()) {
            // The loss comes while a sample is on its way.
            app.ask(FILLING, "Wait 1", "LoseDevice", "SetRes 512x512", "Wait 60");
            assertThat(app.ask("Stat Streaming").get("sharpPercent").asDouble()).isEqualTo(100);
            JsonNode measure = app.ask("Measure", "LoseDevice", "Camera 0 0 1 0 0 0 90", "Measure");
            assertThat(measure.get("pixels").asInt()).isEqualTo(256 * 256);
            assertThat(app.finish().exitCode()).isZero();
        }
    }

    @Test
    void aSettledViewThatNoFrameShowedCountsTowardsTheMinimum() {
        String afar = "Camera 0 0 20 0 0 0 90";
        // The pool holds 128 x 128, where every pixel of the near view reads 256 x 256.
        Transcript run = offscreen(wall())
                .set("PoolSize=0.02")
                .set("MemoryMargin=0")
                .exec(
                        afar,
                        "StreamAllResources",
                        "ResetStats",
                        FILLING,
                        "StreamAllResources",
                        afar,
                        "StreamAllResources",
                        "Stat Streaming")
                .succeed();
        assertThat(run.answer("Stat Streaming").get("sharpPercent").asDouble()).isEqualTo(100);
        assertThat(run.answer("Stat Streaming").get("minSharpPercent").asDouble())
                .isZero();
    }

    @Test
    void aTraceOfCutsAloneIsJudgedByEveryViewAndNotByItsLast() {
        Transcript run = offscreen(wall())
                .set("PoolSize=0.02")
                .set("MemoryMargin=0")
                .exec(
                        "ResetStats",
                        "Record a.trace",
                        FILLING,
                        "StreamAllResources",
                        "Camera 0 0 20 0 0 0 90",
                        "StreamAllResources",
                        "Stat Streaming",
                        "StopRecording",
                        "SweepPool a.trace 0.02 1",
                        "Report a.html")
                .succeed();

        // No pixel of the near view is sharp in the small pool, and all of the far one.
        assertThat(run.answer("Stat Streaming").get("meanSharpPercent").asDouble())
                .isEqualTo(50);
        JsonNode sweep = run.answer("SweepPool");
        assertThat(sweep.at("/curve/0/sharpPercent").asDouble()).isEqualTo(50);
        assertThat(sweep.at("/curve/0/idealSharpPercent").asDouble()).isEqualTo(50);
        assertThat(sweep.get("recommendedPoolMB").asDouble()).isEqualTo(1);
        JsonNode report = run.answer("Report");
        assertThat(report.get("meanSharpPercent").asDouble()).isEqualTo(50);
        assertThat(report.at("/blurriest/0/camera").asText()).startsWith("Camera 0 0 0.5 ");
    }

    @Test
    void aFlightRepeatsAndItsWorstMomentIsKept() {
        AppRun flight = offscreen(row(3))
                .set("SimulatedDiskMBps=0.2")
                .exec(
                        FILLING,
                        "StreamAllResources",
                        "ResetStats",
                        "Fly 0.3 20 0 0.5 20 0 0",
                        "Wait 12",
                        "Stat Streaming",
                        "StreamAllResources",
                        "Stat Streaming");
        List<JsonNode> stats = flight.succeed().answers("Stat Streaming");

        assertThat(stats.get(1).get("sharpPercent").asDouble()).isEqualTo(100);
        assertThat(stats.get(1).get("minSharpPercent").asDouble()).isZero();
        assertThat(flight.succeed().answers("Stat Streaming")).isEqualTo(stats);
    }

    @Test
    void expectFailsTheRunWhenATextureIsMadeTooLarge() {
        Path scene = scene(Quad.unlit("wall", 0, 0, 0, 1, rainbow("brick", 512)));
        String[] closeUp = {"Camera 0 0 0.05 0 0 0 90", "StreamAllResources"};
        AppRun measured = offscreen(scene)
                .set("PoolSize=1", "MemoryMargin=0")
                .exec(closeUp)
                .exec("Expect sharpPercent >= 99", "Expect visibleOverBudgetBytes == 0");
        AppRun simulated = simulated(scene).exec(closeUp).exec("Expect peakWantedBytes <= 1MB");
        measured.succeed();
        simulated.succeed();

        rainbow("brick", 2048);
        Transcript blurry = measured.run();
        assertThat(blurry.exitCode()).isOne();
        assertThat(blurry.answers("Expect"))
                .hasSize(2)
                .noneMatch(answer -> answer.get("ok").asBoolean());
        Transcript tooLarge = simulated.run();
        assertThat(tooLarge.exitCode()).isOne();
        assertThat(tooLarge.answer("Expect").get("error").asText()).contains("peakWantedBytes", "2.67 MB");
    }

    @Test
    void nothingIsMeasuredWithoutPixels() {
        Transcript run = simulated(wall())
                .exec("Wait 12", "Measure", "Expect sharpPercent >= 0")
                .run();

        assertThat(run.exitCode()).isOne();
        assertThat(run.answer("Measure").get("error").asText()).contains("--device offscreen");
        assertThat(run.answer("Expect").get("error").asText()).contains("null");
    }
}
