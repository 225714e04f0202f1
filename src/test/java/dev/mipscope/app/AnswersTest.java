package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** The fields that users' scripts read, and that their figures agree with each other and with the scene. */
class AnswersTest extends AppFixture {
    private static final String TEXTURE_FIELDS = "name group streamType format width height mipCount allowedMips"
            + " wantedMips residentMips residentBytes priority texelFactor secondsSinceDrawn forcedSecondsLeft";

    /** BC1 chains from 1024, 512 and 64 texels across. A texture that has grown also keeps its tail. */
    private static final long FULL = 699_064;

    private static final long HALF = 174_776;
    private static final long TAIL = 2_744;

    private static void assertHas(JsonNode object, String fields) {
        assertThat(object.fieldNames()).toIterable().contains(fields.split(" ", -1));
    }

    private AppRun overBudget() {
        Path scene = scene(
                Quad.unlit("wall", 0, 0, 0, 2, rainbow("brick", 1024)),
                Quad.unlit("sign", 5, 0, 0, 1, rainbow("=icon, small", 64).replace(" ", "%20")));
        return simulated(scene).args("--camera", "0 0 1.5 0 0 0").set("PoolSize=0.5", "MemoryMargin=0.125");
    }

    @Test
    void getGivesAUnitInTheSingularForOne() {
        String out = AppRun.in(folder)
                .args(wall(), "--device", "none")
                .set("GlobalLODBias=1", "OrphanTime=2", "SimulatedDiskMBps=1")
                .exec("Get GlobalLODBias; Get OrphanTime; Get SimulatedDiskMBps")
                .succeed()
                .out();

        assertThat(out).containsPattern("1 mip\\b").contains("2 seconds", "1 MB/s");
    }

    @Test
    void everyCommandAnswersOnceUnderItsCanonicalNameWithItsFields() throws IOException {
        Files.writeString(folder.resolve("empty.txt"), "");
        Transcript run = overBudget()
                .exec(
                        "STAT STREAMING; stat arena; liststreamingtextures; listtextures; investigatetexture brick",
                        "tracktexture brick; listtrackedtextures; set poolsize 8; streamallresources; untracktexture brick",
                        "listobjects; get busetexturestreaming; settexture brick lodbias 1; reloadconfig; camera",
                        "setobject wall bForceMipStreaming true; fly 0.5 0 0 2 0 0 0; wait 30; exec empty.txt; help",
                        "stat none; quit; help")
                .succeed();

        assertThat(String.join(
                        ", ",
                        run.answers().stream()
                                .map(answer -> answer.get("command").asText())
                                .toList()))
                .isEqualTo("Stat Streaming, Stat Arena, ListStreamingTextures, ListTextures, InvestigateTexture,"
                        + " TrackTexture, ListTrackedTextures, Set, StreamAllResources, UntrackTexture, ListObjects,"
                        + " Get, SetTexture, ReloadConfig, Camera, SetObject, Fly, Wait, Exec, Help, Stat None, Quit");
        run.answers().forEach(answer -> assertHas(answer, "command ok frame time"));
        assertThat(run.answer("Wait").get("time").asDouble()).isCloseTo(1, within(1e-9));
        assertHas(
                run.answer("Stat Streaming"),
                "poolSizeBytes poolUsedBytes poolPeakBytes streamingBytes nonStreamingBytes wantedBytes overBudgetBytes"
                        + " pendingRequests streamedInBytes streamedOutBytes peakWantedBytes peakOverBudgetBytes"
                        + " ootmCount sharpPercent minSharpPercent sourceSharpPercent visibleOverBudgetBytes");
        assertHas(run.answer("Stat Arena"), "mode capacityBytes usedBytes largestFreeBytes allocations fallbackBytes");
        assertHas(run.answer("ListStreamingTextures").at("/textures/0"), TEXTURE_FIELDS);
        assertHas(run.answer("ListTextures").at("/textures/1"), TEXTURE_FIELDS);
        JsonNode investigated = run.answer("InvestigateTexture").at("/textures/0");
        assertHas(investigated, TEXTURE_FIELDS + " limit advice estimatedMips measuredMips texelsPerPixel instances");
        assertHas(investigated.at("/instances/0"), "object material slot distance texelFactor wantedMips");
        assertHas(run.answer("StreamAllResources"), "result seconds texturesStreamed");
        assertHas(run.answer("Get"), "key value source");
        assertThat(run.answer("Get").get("value").isBoolean()).isTrue();
        assertThat(run.events("TrackTexture"))
                .isNotEmpty()
                .allSatisfy(event -> assertHas(event, "name frame residentMips wantedMips cause"));
    }

    @Test
    void theFiguresAreThoseWorkedOutFromTheScene() {
        Transcript run = overBudget()
                .exec("StreamAllResources", "Stat Streaming", "ListTextures", "ListStreamingTextures")
                .exec("InvestigateTexture brick")
                .succeed();

        assertThat(run.answer("StreamAllResources").get("result").asText()).isEqualTo("AllThatFits");
        JsonNode stat = run.answer("Stat Streaming");
        assertThat(stat.get("poolSizeBytes").asLong()).isEqualTo(MB / 2);
        assertThat(stat.get("streamingBytes").asLong()).isEqualTo(HALF + TAIL);
        assertThat(stat.get("nonStreamingBytes").asLong()).isEqualTo(TAIL);
        assertThat(stat.get("poolUsedBytes").asLong()).isEqualTo(HALF + 2 * TAIL);
        assertThat(stat.get("wantedBytes").asLong()).isEqualTo(FULL + TAIL);
        assertThat(stat.get("overBudgetBytes").asLong()).isEqualTo(FULL + 2 * TAIL - (MB / 2 - MB / 8));
        assertThat(stat.get("pendingRequests").asInt()).isZero();
        assertThat(run.answer("ListTextures").findValues("residentBytes"))
                .extracting(JsonNode::asLong)
                .containsExactly(HALF + TAIL, TAIL);
        assertThat(run.answer("ListStreamingTextures").findValuesAsText("name")).containsExactly("brick");
        JsonNode instance = run.answer("InvestigateTexture").at("/textures/0/instances/0");
        assertThat(instance.get("object").asText()).isEqualTo("wall");
        assertThat(instance.get("distance").asDouble()).isCloseTo(1.5, within(1e-4));
        assertThat(instance.get("texelFactor").asDouble()).isCloseTo(2, within(1e-4));
    }

    @Test
    void theCsvHasTheRowsOfTheAnswerAndKeepsANameAsText() throws IOException {
        overBudget().exec("ListTextures -csv textures.csv").succeed();

        try (Reader reader = Files.newBufferedReader(folder.resolve("textures.csv"))) {
            List<CSVRecord> rows =
                    CSVFormat.RFC4180.builder().setHeader().get().parse(reader).getRecords();

            assertThat(rows).extracting(row -> row.get("name")).containsExactly("brick", "'=icon, small");
            assertThat(rows).extracting(row -> row.get("residentMips")).containsExactly("10", "7");
            assertThat(rows.get(0).toMap()).containsKeys(TEXTURE_FIELDS.split(" ", -1));
        }
    }

    @Test
    void onlyTrackedTexturesReportAndEachChangeHasItsCause() {
        Transcript run = simulated(row(2))
                .args("--camera", "0 0 100 0 0 0")
                .exec("TrackTexture poster0", "Camera 10 0 0.5 10 0 0", "Wait 30", "Camera 0 0 0.5 0 0 0", "Wait 30")
                .exec("UntrackTexture poster0", "Set GlobalLODBias 2", "Wait 30")
                .succeed();

        List<JsonNode> events = run.events("TrackTexture");
        assertThat(events).extracting(event -> event.get("name").asText()).containsOnly("poster0");
        assertThat(events)
                .extracting(event ->
                        event.get("cause").asText() + " " + event.get("residentMips") + "/" + event.get("wantedMips"))
                .containsSubsequence("Distance 7/8", "StreamedIn 8/8", "Distance 8/11")
                .endsWith("StreamedIn 11/11");
    }

    @Test
    void aFloodOfTrackingLinesIsBoundedAndTheRestAreCounted() {
        Quad[] quads = new Quad[60];
        for (int i = 0; i < quads.length; i++) {
            quads[i] = Quad.unlit("panel" + i, 0, 0, -0.01f * i, 1, rainbow("poster" + i, 256));
        }
        try (RunningApp app =
                simulated(scene(quads)).args("--camera", "0 0 1 0 0 0").start()) {
            app.send("TrackTexture *\n" + "Set GlobalLODBias 1; Wait 3; Set GlobalLODBias 0; Wait 3\n".repeat(20));
            Transcript run = app.finish();

            // A burst of 1000, then 100 a second for 2 seconds. Each of the 40 settings changes all 60 textures.
            int printed = run.events("TrackTexture").size();
            int dropped = run.events("TrackTextureDropped").stream()
                    .mapToInt(event -> event.get("count").asInt())
                    .sum();
            assertThat(printed).isBetween(1000, 1200);
            assertThat(printed + dropped).isGreaterThanOrEqualTo(40 * 60);
            assertThat(run.events("TrackTextureDropped")).hasSizeLessThanOrEqualTo(4);
        }
    }
}
