package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Four posters meet at the origin. From {@link #NEAR} each fills a quarter of the picture at its largest mip, which
 * takes 2.68 MB, and so a pool of 4 MB with its margin. From {@link #FAR} their tails are enough.
 */
class RecommendedPoolTest extends AppFixture {
    private static final String NEAR = "Camera 0 0 0.5 0 0 0";
    private static final String FAR = "Camera 0 0 30 0 0 0";

    /** One poster whole, with its tail. */
    private static final long POSTER_BYTES = 699_064 + 2744;

    @Test
    void theRecommendationIsTheSameHoweverTheViewWasLookedAt() {
        List<String> looks = List.of(
                NEAR,
                NEAR + "; StreamAllResources",
                NEAR + "; Measure",
                NEAR + "; InvestigateTexture poster0",
                NEAR + "; Screenshot near.png",
                NEAR + "; Wait 2",
                NEAR + "; Wait 40",
                "Fly 0 0 0 0.5 0 0 0");
        List<String> commands = new ArrayList<>();
        for (String look : looks) {
            commands.addAll(List.of("Record a.trace", look, FAR, "Wait 30", "StopRecording", "SweepPool a.trace"));
        }
        commands.addAll(List.of("Set PoolSize 4", NEAR, "StreamAllResources", "Expect sharpPercent >= 99"));

        List<JsonNode> sweeps =
                drawn().exec(commands.toArray(String[]::new)).succeed().answers("SweepPool");

        assertThat(sweeps).hasSameSizeAs(looks).allSatisfy(sweep -> {
            assertThat(sweep.get("recommendedPoolMB").asInt()).isEqualTo(4);
            assertThat(sweep.get("estimateOnlyPoolMB").asInt()).isEqualTo(4);
            assertThat(sweep.get("views").asInt()).isEqualTo(2);
            assertThat(sweep.get("uncountedViews").asInt(-1)).isZero();
            assertThat(sweep.get("motionSeconds").asDouble(-1)).isZero();
            assertThat(sweep.get("width") + "x" + sweep.get("height")).isEqualTo("16x720");
            assertThat(sweep.get("decidingCamera").asText()).isEqualTo(NEAR + " 60");
        });
    }

    @Test
    void aSweepAtTheRecordedPoolGivesTheRunsOwnMean() {
        Transcript run = drawn().set("PoolSize=2")
                .exec(
                        "ResetStats",
                        "Record a.trace",
                        "Camera 0.3 0 2 0.3 0 0",
                        "Fly 1 -0.2 0.1 0.4 -0.2 0.1 0",
                        "Stat Streaming",
                        "Fly 0.5 0.5 0.2 0.6 0.5 0.2 0",
                        "StopRecording",
                        "Stat Streaming",
                        "SweepPool a.trace 2")
                .succeed();

        double real =
                run.answers("Stat Streaming").get(1).get("meanSharpPercent").asDouble();
        assertThat(real).isBetween(10.0, 90.0);
        assertThat(run.answer("SweepPool").at("/curve/0/sharpPercent").asDouble())
                .isCloseTo(real, within(1e-4));
        assertThat(run.answer("SweepPool").get("motionSeconds").asDouble()).isCloseTo(1.5, within(1e-4));
    }

    @Test
    void peaksSeeWhatWasAskedForAndUndoneWithinOneFrame() {
        List<String> passages = List.of(
                NEAR + "; " + FAR,
                NEAR + "; Wait 1; " + FAR,
                "Fly 0 0 0 0.5 0 0 0; " + FAR,
                "Set StreamingBoost 100; Set StreamingBoost 1",
                "ForceMipsResident poster* 5; ForceMipsResident poster* 0",
                "SetObject * StreamingDistanceMultiplier 100; SetObject * StreamingDistanceMultiplier 1");
        List<String> commands = new ArrayList<>();
        for (String passage : passages) {
            commands.addAll(List.of("ResetStats", "Expect peakOverBudgetBytes == 0", passage, "Stat Streaming"));
        }

        List<JsonNode> stats = simulated(posters())
                .args("--camera", "0 0 30 0 0 0")
                .set("PoolSize=2")
                .exec(commands.toArray(String[]::new))
                .succeed()
                .answers("Stat Streaming");

        assertThat(stats).hasSameSizeAs(passages).allSatisfy(stat -> {
            assertThat(stat.get("overBudgetBytes").asLong(-1)).isZero();
            assertThat(stat.get("peakOverBudgetBytes").asLong()).isEqualTo(4 * POSTER_BYTES - 3 * MB / 2);
        });
    }

    @Test
    void withoutPixelsOnlyTheEstimateIsPriced() {
        JsonNode sweep = simulated(posters())
                .args("--camera", "0 0 30 0 0 0")
                .exec("Record a.trace", NEAR, FAR, "StopRecording", "SweepPool a.trace")
                .succeed()
                .answer("SweepPool");

        assertThat(sweep.get("recommendedPoolMB").isNull()).isTrue();
        assertThat(sweep.get("nearBestPoolMB").isNull()).isTrue();
        assertThat(sweep.get("uncountedViews").asInt()).isEqualTo(2);
        assertThat(sweep.get("estimateOnlyPoolMB").asInt()).isEqualTo(4);
    }

    /** A bias of 1 withholds the largest mip of one poster of the four. */
    @Test
    void theSourcesArePricedAtTheWorstViewAndNotWhereTheCameraIdled() throws IOException {
        Files.writeString(folder.resolve("bias.ini"), "[Texture poster0]\nLODBias=1\n");

        Transcript run = AppRun.in(folder)
                .args(posters(), "--device", "offscreen", "--fixed-step", "--size", "16x720")
                .exec(FAR, "Record a.trace", NEAR, FAR, "Wait 30", "StopRecording", "SweepPool a.trace 8 -ini bias.ini")
                .succeed();

        assertThat(run.out()).containsPattern("Worst view +Of sources").containsPattern("8 +100.00% +\\S+ +75.00% ");
    }

    @Test
    void noPoolIsKnownToBeEnoughWhileAnImageIsMissing() {
        Path scene = scene(
                Quad.unlit("wall", 0, 0, 0, 1, rainbow("brick", 256)), Quad.unlit("door", 0, 0, 50, 1, "oak.dds"));

        Transcript run = AppRun.offscreen(folder, scene, 32, 32)
                .exec(NEAR, "Record a.trace", "StopRecording", "SweepPool a.trace", "Report a.html")
                .succeed();

        assertThat(run.answer("SweepPool").get("unopenedTextures").toString()).isEqualTo("[\"oak\"]");
        assertThat(run.answer("Report").get("verdict").asText())
                .endsWith("leaving out 1 image that could not be opened");
        assertThat(run.answer("Report").at("/budget/fits").isNull()).isTrue();
        assertThat(folder.resolve("a.html")).content().contains("This leaves out oak");
    }

    /** A frame of this size takes a software rasteriser longer than the whole flight. */
    @Test
    void aMachineTooSlowForAFlightStillRecordsItInMotion() {
        JsonNode sweep = AppRun.in(folder)
                .args(posters(), "--device", "offscreen", "--size", "3000x3000", "--json", "--camera", "0 0 0.6 0 0 0")
                .exec("Record a.trace", "Fly 0.7 0 0 0.5 0 0 0", "StopRecording", "SweepPool a.trace 8")
                .succeed()
                .answer("SweepPool");

        // At most a step of 0.2 s is lost at each end, or added.
        assertThat(sweep.get("motionSeconds").asDouble()).isBetween(0.3, 1.1);
    }

    private AppRun drawn() {
        return AppRun.offscreen(folder, posters(), 16, 720).args("--camera", "0 0 30 0 0 0");
    }

    private Path posters() {
        Quad[] quads = new Quad[4];
        for (int i = 0; i < quads.length; i++) {
            quads[i] = Quad.unlit("panel" + i, i % 2 - 0.5f, i < 2 ? -0.5f : 0.5f, 0, 1, rainbow("poster" + i, 1024));
        }
        return scene(quads);
    }
}
