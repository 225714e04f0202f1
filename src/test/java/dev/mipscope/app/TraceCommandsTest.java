package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class TraceCommandsTest extends AppFixture {
    @Test
    void aTraceThatQuittingEndedIsReplayedAndSweptWithoutItsScene() throws IOException {
        simulated(row(2))
                .args("--camera", "0 0 0.5 0 0 0")
                .exec("Record out/flight.trace", "Fly 2 10 0 0.5 10 0 0", "ForceMipsResident poster0 5", "Wait 60")
                .succeed();
        Files.delete(folder.resolve("poster0.dds"));
        Files.writeString(folder.resolve("try.ini"), "[TextureStreaming]\nGlobalLODBias=1\n[Object *]\nbIsPlayer=1\n");

        Transcript run = simulated(wall())
                .exec(
                        "Replay out/flight.trace",
                        "SweepPool out/flight.trace 4 1",
                        "SweepPool out/flight.trace 1 -ini try.ini")
                .succeed();

        JsonNode replay = run.answer("Replay");
        assertThat(replay.get("sameDecisions").asBoolean()).isTrue();
        assertThat(replay.get("cutShort").asBoolean()).isFalse();
        assertThat(replay.get("commands").asInt()).isEqualTo(3);
        // Both posters whole, with their tails.
        long bothBytes = 2 * (699_064 + 2744);
        assertThat(replay.get("peakWantedBytes").asLong()).isEqualTo(bothBytes);

        JsonNode sweep = run.answers("SweepPool").get(0);
        assertThat(sweep.get("curve").findValuesAsText("poolMB")).containsExactly("1", "4");
        assertThat(sweep.get("curve").findValuesAsText("peakOverBudgetBytes"))
                .containsExactly(Long.toString(bothBytes - 3 * MB / 4), "0");
        assertThat(sweep.get("recommendedPoolMB").isNull()).isTrue();

        JsonNode biased = run.answers("SweepPool").get(1);
        assertThat(biased.at("/curve/0/peakOverBudgetBytes").asLong()).isZero();
        assertThat(biased.get("unpricedKeys").get(0).asText()).isEqualTo("[Object *] bIsPlayer");
    }

    @Test
    void aTraceThatIsBeingRecordedIsReadUpToNowAndStaysTheLatestAfterASlip() {
        Transcript run = simulated(wall())
                .exec(
                        "Record a.trace",
                        "Wait 10",
                        "Replay a.trace",
                        "SweepPool a.trace 4",
                        "Replay absent.trace",
                        "Report a.html")
                .run();

        for (JsonNode answer : List.of(run.answers("Replay").get(0), run.answer("SweepPool"), run.answer("Report"))) {
            assertThat(answer.path("frames").asInt()).as(answer.toString()).isEqualTo(10);
            assertThat(answer.get("cutShort").asBoolean()).isFalse();
        }
        assertThat(run.answer("SweepPool").get("file").asText()).endsWith("a.trace");
    }

    @Test
    void aChangeOfCompressionIsRecordedAndIsNoThrashing() throws IOException {
        TestImages.png(folder.resolve("brick.png"), 256, 256, (x, y) -> RED);
        Files.writeString(folder.resolve("try.ini"), "[TextureStreaming]\nCompression=none\n");
        Transcript run = simulated(scene(Quad.unlit("wall", 0, 0, 0, 1, "brick.png")))
                .args("--camera", "0 0 0.1 0 0 0")
                .exec(
                        "Record a.trace",
                        "Wait 10",
                        "Set Compression none",
                        "Wait 60",
                        "StopRecording",
                        "SweepPool a.trace 0.25",
                        "SweepPool a.trace 4 -ini try.ini",
                        "Report a.html")
                .succeed();

        // Four bytes a texel from 256 x 256 down, and the tail from 64 x 64, against the pool less a quarter.
        long wantedBytes = 4 * (87_381 + 5461);
        assertThat(run.answers("SweepPool")
                        .get(0)
                        .at("/curve/0/peakOverBudgetBytes")
                        .asLong())
                .isEqualTo(wantedBytes - 3 * MB / 16);
        assertThat(run.answers("SweepPool").get(1).at("/curve/0/reloads").asInt(-1))
                .isZero();
        assertThat(run.answers("SweepPool").get(1).at("/unpricedKeys/0").asText())
                .contains("Compression");
        assertThat(run.answer("Report").get("thrashing")).isEmpty();
    }

    @Test
    void aSweepOfRealMeasurementsPredictsARealRun() {
        Transcript recorded = turnBetweenTwoPosters("8", "Record flight.trace");
        Transcript small = turnBetweenTwoPosters("0.8", "Wait 0");
        JsonNode curve = simulated(wall())
                .exec("SweepPool flight.trace 0.8 8")
                .succeed()
                .answer("SweepPool")
                .get("curve");

        double real = small.answer("Stat Streaming").get("meanSharpPercent").asDouble();
        assertThat(real)
                .isLessThan(recorded.answer("Stat Streaming")
                                .get("meanSharpPercent")
                                .asDouble()
                        - 10);
        assertThat(curve.at("/0/sharpPercent").asDouble()).isBetween(real - 2, real + 2);
    }

    /** It shows a 1024 x 1024 BC1 wall at a level of detail below 1 for a second; whole, with its tail, that is 0.67 MB. */
    @Test
    void aStoredTraceOfVersion1OpensWhole() throws IOException {
        try (InputStream stored = TraceCommandsTest.class.getResourceAsStream("wall-v1.trace")) {
            Files.copy(stored, folder.resolve("old.trace"));
        }

        Transcript run = simulated(wall())
                .exec("Replay old.trace", "SweepPool old.trace 0.5 1", "SweepPool old.trace")
                .succeed();

        assertThat(run.answer("Replay").get("cutShort").asBoolean()).isFalse();
        assertThat(run.answer("Replay").get("frames").asInt()).isEqualTo(60);
        assertThat(run.answers("SweepPool").get(0).get("curve").findValuesAsText("sharpPercent"))
                .containsExactly("0", "100");
        assertThat(run.answers("SweepPool"))
                .allMatch(sweep -> sweep.get("recommendedPoolMB").asInt() == 1);
    }

    @Test
    void whenNoPoolIsSharpEnoughTheSmallestThatIsAsGoodAsAnyIsNamed() throws IOException {
        try (InputStream stored = TraceCommandsTest.class.getResourceAsStream("wall-v1.trace")) {
            Files.copy(stored, folder.resolve("old.trace"));
        }
        Files.writeString(folder.resolve("less.ini"), "[TextureStreaming]\nStreamingBoost=0.25\n");

        JsonNode sweep = simulated(wall())
                .exec("SweepPool old.trace 2 4 -ini less.ini")
                .succeed()
                .answer("SweepPool");

        assertThat(sweep.get("unlimitedSharpPercent").asDouble()).isZero();
        assertThat(sweep.get("recommendedPoolMB").isNull()).isTrue();
        assertThat(sweep.get("nearBestPoolMB").asInt()).isEqualTo(2);
    }

    private Transcript turnBetweenTwoPosters(String poolMb, String first) {
        return AppRun.offscreen(folder, row(2), 16, 720)
                .args("--camera", "0 0 0.5 0 0 0")
                .set("PoolSize=" + poolMb)
                .exec(first, "Wait 30", "Camera 10 0 1.5 10 0 0", "Wait 60", "Stat Streaming")
                .succeed();
    }

    @Test
    void mistakesNameTheirCause() {
        Transcript run = simulated(wall())
                .exec(
                        "StopRecording",
                        "Record scene.gltf",
                        "Replay absent.trace",
                        "SweepPool scene.gltf",
                        "SweepPool scene.gltf 1,5",
                        "Record a.trace",
                        "Record b.trace")
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.answers())
                .extracting(answer -> answer.path("error").asText())
                .satisfiesExactly(
                        error -> assertThat(error).contains("Nothing is being recorded"),
                        error -> assertThat(error).contains("scene.gltf: this run has loaded it"),
                        error -> assertThat(error).contains("absent.trace", "no such file"),
                        error -> assertThat(error).contains("scene.gltf is not a trace"),
                        error -> assertThat(error).contains("decimal"),
                        error -> assertThat(error).isEmpty(),
                        error -> assertThat(error).contains("a.trace is being recorded"));
    }
}
