package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class OptionsTest extends AppFixture {
    @Test
    void laterFilesWinKeyByKeyAndSetWinsOverThemAll() throws IOException {
        Files.createDirectory(folder.resolve("config"));
        ini("config/streaming.ini", "PoolSize=30\nMemoryMargin=1\nGlobalLODBias=1\nMaxTextureMipCount=14");
        ini("first.ini", "PoolSize=31\nMemoryMargin=2\nGlobalLODBias=2");
        ini("second.ini", "PoolSize=32\nMemoryMargin=3");

        Transcript run = simulated(wall())
                .set("PoolSize=33")
                .args("--ini", "first.ini", "--ini", "second.ini")
                .exec("Get PoolSize", "Get MemoryMargin", "Get GlobalLODBias", "Get MaxTextureMipCount")
                .succeed();

        assertThat(run.answers()).extracting(get -> get.get("value").asInt()).containsExactly(33, 3, 2, 14);
        assertThat(run.answers())
                .extracting(get -> get.get("source").asText())
                .containsExactly("--set", "second.ini:3", "first.ini:4", "config/streaming.ini:5");
    }

    @Test
    void theStreamInAtLoadUsesTheCameraThatWasGiven() {
        JsonNode list = simulated(row(2))
                .args("--camera", "10 0 0.5 10 0 0")
                .exec("ListTextures")
                .succeed()
                .answer("ListTextures");

        assertThat(Transcript.texture(list, "poster1").get("residentMips").asInt())
                .isEqualTo(11);
        assertThat(Transcript.texture(list, "poster0").get("residentMips").asInt())
                .isEqualTo(8);
    }

    @Test
    void execAndScriptRunInTheOrderGivenAndBeforeStandardInput() throws IOException {
        Files.writeString(folder.resolve("script.txt"), "Wait 3\r\nWait 4\r\n");
        AppRun run = simulated(wall())
                .args("--exec", "Wait 1; Wait 2", "--script", "script.txt", "--exec", "Wait 5", "--exec", "Wait 5");

        try (RunningApp app = run.start()) {
            app.send("Wait 6\nWait 7");

            assertThat(app.finish().answers())
                    .extracting(answer -> answer.get("frame").asInt())
                    .containsExactly(1, 3, 6, 10, 15, 20, 26, 33);
        }
    }

    @Test
    void cookFillsTheCacheAndAWarmStartCooksOnlyWhatChanged() {
        TestImages.png(folder.resolve("a.png"), 128, 128, (x, y) -> RED);
        TestImages.png(folder.resolve("b.png"), 128, 128, (x, y) -> GREEN);
        Path scene = scene(Quad.lit("a", 0, 0, 0, 1, "a.png"), Quad.lit("b", 2, 0, 0, 1, "b.png"));

        Transcript cold =
                AppRun.in(folder).args(scene, "--cook", "--cache", "cooked").succeed();
        assertThat(cold.err()).contains("Cooking", "2 of them newly cooked");
        assertThat(cold.out()).isEmpty();
        assertThat(folder.resolve("cooked")).isNotEmptyDirectory();
        assertThat(folder.resolve("cache")).doesNotExist();

        AppRun again = simulated(scene).args("--cache", "cooked").exec("ListTextures");
        assertThat(again.succeed().err()).contains("0 of them newly cooked").doesNotContain("Cooking");

        TestImages.png(folder.resolve("b.png"), 256, 128, (x, y) -> BLUE);
        Transcript changed = again.succeed();
        assertThat(changed.err()).contains("1 of them newly cooked");
        assertThat(Transcript.texture(changed.answer("ListTextures"), "b")
                        .get("width")
                        .asInt())
                .isEqualTo(256);
    }

    @Test
    void aFixedStepRunRepeatsItsOutputAndItsPixels() throws IOException {
        AppRun flight = AppRun.offscreen(folder, row(4), 48, 720)
                .args("--camera", "0 0 0.5 0 0 0")
                .set("PoolSize=1.2", "MemoryMargin=0.2", "MaxUploadPerFrame=0.25", "MipFadeInTime=2")
                .exec("TrackTexture *", "Fly 0.4 10 0 0.5 10 0 0", "SetTexture poster0 LODBias 1", "Wait 20")
                .exec("Screenshot view.png", "Stat Streaming");

        Transcript first = flight.succeed();
        byte[] firstPicture = Files.readAllBytes(folder.resolve("view.png"));
        Files.delete(folder.resolve("view.png"));
        Transcript second = flight.succeed();

        assertThat(first.events("TrackTexture"))
                .extracting(event -> event.get("cause").asText())
                .contains("StreamedIn", "StreamedOut");
        assertThat(first.answer("Fly").get("frame").asInt()).isEqualTo(24);
        assertThat(second.out()).isEqualTo(first.out());
        assertThat(folder.resolve("view.png")).hasBinaryContent(firstPicture);
    }

    @Test
    void withoutJsonAnswersArePlainTextAndLogsStayOnStandardError() {
        Transcript run = AppRun.in(folder)
                .args(wall(), "--device", "none")
                .exec("STAT STREAMING")
                .succeed();

        assertThat(run.out()).startsWith("Streaming\n").contains("Over Budget").doesNotContain("\033", "Loaded");
        assertThat(run.err()).contains("Loaded");
    }

    @Test
    void helpNamesEveryOption() {
        String[] options = new CommandLine(new Options())
                .getCommandSpec().options().stream()
                        .map(CommandLine.Model.OptionSpec::longestName)
                        .toArray(String[]::new);

        assertThat(AppRun.in(folder).args("--help").succeed().out()).contains(options);
    }

    @Test
    void writeIniGivesTheCommentedDefaultsAndNeverReplacesAFile() throws IOException {
        AppRun write = AppRun.bare(folder).args("--write-ini", "config/streaming.ini");
        Path written = folder.resolve("config/streaming.ini");

        write.succeed();
        assertThat(written).hasSameBinaryContentAs(Path.of("config/streaming.ini"));

        ini("config/streaming.ini", "PoolSize=30");
        Transcript again = write.run();
        assertThat(again.exitCode()).isEqualTo(2);
        assertThat(again.err()).contains("config/streaming.ini: it exists");
        assertThat(written).content().endsWith("PoolSize=30\n");
    }

    @Test
    void writeIniRefusesWhatItWouldIgnore() {
        Transcript run = AppRun.bare(folder)
                .args("--write-ini", "mine.ini", "--set", "PoolSize=8")
                .run();

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("no other option");
        assertThat(folder.resolve("mine.ini")).doesNotExist();
    }

    private void ini(String name, String keys) throws IOException {
        Files.writeString(folder.resolve(name), "[TextureStreaming]\n" + keys + "\n");
    }
}
