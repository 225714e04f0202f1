package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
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
