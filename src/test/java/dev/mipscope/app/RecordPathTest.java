package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordPathTest extends WorldFixture {
    @Test
    void glidesAndCutsComeBackAsTheyWereFlownAndFlyAgainToTheSameDemand() throws IOException {
        Transcript flown = facingTheWall()
                .exec("RecordPath flight.txt", "Wait 30", "Fly 2 0 0 1 0 0 0", "Camera 9 9 9 0 0 0")
                .exec("Camera 0 0 8 0 0 0 40", "Wait 60", "Fly 0 0 0 4 0 0 0", "Fly 0.5 1 0 4 1 0 0 -steady")
                .exec("Stat Graphs", "Quit")
                .succeed();

        assertThat(Files.readAllLines(folder.resolve("flight.txt")))
                .containsExactly(
                        "Camera 0 0 100 0 0 0 60",
                        "Fly 0.5 0 0 100 0 0 0 -steady",
                        "Fly 2 0 0 1 0 0 0",
                        "Camera 0 0 8 0 0 0 40",
                        "Fly 1 0 0 8 0 0 0 -steady",
                        "Camera 0 0 4 0 0 0 40",
                        "Fly 0.5 1 0 4 1 0 0 -steady");
        JsonNode first = flown.answer("Stat Graphs");
        JsonNode again =
                facingTheWall().exec("Exec flight.txt", "Stat Graphs").succeed().answer("Stat Graphs");
        assertThat(again.get("frame").asInt()).isEqualTo(240);
        assertThat(again.get("demandBytes")).isEqualTo(first.get("demandBytes"));
    }

    /** Each alone would take two frames. */
    @Test
    void aRowOfSteadyFlightsKeepsItsTime() {
        Transcript run = facingTheWall()
                .exec("Fly 0.02 0 0 5 0 0 0 -steady;".repeat(50))
                .exec("Camera")
                .succeed();

        assertThat(run.answer("Camera").get("time").asDouble()).isCloseTo(1, within(1e-6));
    }

    @Test
    void aFileThatCannotBeWrittenIsRefusedBeforeTheFlight() throws IOException {
        Files.createDirectory(folder.resolve("taken"));
        Transcript run = facingTheWall()
                .exec("RecordPath taken", "RecordPath brick.dds/flight.txt", "RecordPath a.txt", "RecordPath b.txt")
                .run();

        List<String> errors = errors(run);
        assertThat(errors).hasSize(3);
        assertThat(errors.get(0)).contains("taken: it is a folder");
        assertThat(errors.get(1)).contains("brick.dds is not a folder");
        assertThat(errors.get(2)).contains("already being recorded to a.txt");
        assertThat(folder.resolve("a.txt")).hasContent("Camera 0 0 100 0 0 0 60");
        assertThat(folder.resolve("b.txt")).doesNotExist();
    }

    @Test
    void itReplacesAnEarlierFlightButNoOtherFile() throws IOException {
        Files.writeString(folder.resolve("old.txt"), "Camera 1 2 3 0 0 0 60\n");
        Transcript run = facingTheWall()
                .exec("RecordPath scene.gltf", "RecordPath old.txt")
                .run();

        assertThat(errors(run)).singleElement().asString().contains("scene.gltf: this run has loaded it");
        assertThat(folder.resolve("old.txt")).hasContent("Camera 0 0 100 0 0 0 60");
    }

    @Test
    void aFailedWriteKeepsTheFlight() throws IOException {
        try (RunningApp app = facingTheWall().start()) {
            app.ask("RecordPath flight.txt", "Fly 1 0 0 5 0 0 0");
            Files.deleteIfExists(folder.resolve("flight.txt"));
            Files.createDirectory(folder.resolve("flight.txt"));
            app.send("StopRecording\n");
            assertThat(app.nextAnswer().get("error").asText()).contains("it is a folder", "The flight is kept");

            app.ask("RecordPath other.txt", "StopRecording");
            assertThat(Files.readAllLines(folder.resolve("other.txt")))
                    .startsWith("Camera 0 0 100 0 0 0 60")
                    .contains("Fly 1 0 0 5 0 0 0");
        }
    }
}
