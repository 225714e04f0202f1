package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.Pty;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.Transcript;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong while the program runs. */
class RuntimeFaultsTest extends AppFixture {
    @ParameterizedTest
    @ValueSource(strings = {"deleted", "cut short", "replaced"})
    void aFileThatChangesWhileItStreamsKeepsItsOldMipsAndIsNamedOnce(String fate) throws IOException {
        Path brick = folder.resolve("brick.dds");
        // At 720 pixels and 60 degrees the wall covers 208 pixels from here, so it has 9 mips.
        try (RunningApp app = simulated(wall()).args("--camera", "0 0 3 0 0 0").start()) {
            app.ask("StreamAllResources");
            switch (fate) {
                case "deleted" -> Files.delete(brick);
                case "cut short" -> Files.write(brick, Arrays.copyOf(Files.readAllBytes(brick), 1000));
                default -> {
                    TestImages.dds(brick, TextureFormat.BC1, 1024, 1024, new int[11]);
                    Files.setLastModifiedTime(brick, FileTime.fromMillis(0));
                }
            }
            app.ask("Camera 0 0 0.5 0 0 0", "Wait 600");

            JsonNode texture = Transcript.texture(app.ask("InvestigateTexture brick"), "brick");
            assertThat(texture.get("residentMips").asInt()).isEqualTo(9);
            assertThat(texture.get("limit").asText()).isEqualTo("ReadError");
            JsonNode stat = app.ask("Stat Streaming");
            assertThat(stat.get("pendingRequests").asInt()).isZero();
            assertThat(stat.get("poolUsedBytes").asLong()).isEqualTo(43_704 + 2744);
            assertThat(app.finish().err().lines().filter(line -> line.contains("brick.dds")))
                    .hasSize(1);
        }
    }

    @Test
    void aShaderThatDoesNotCompileIsNamedWithTheCompilersWords() throws IOException {
        Path shaders = Files.createDirectories(folder.resolve("patch/dev/mipscope/shaders/viewer"));
        Files.writeString(shaders.resolve("encode.frag"), "void main() { noSuchThing(); }\n");

        Transcript run = AppRun.offscreen(folder, wall(), 32, 32)
                .env("JAVA_TOOL_OPTIONS", "-Xbootclasspath/a:" + folder.resolve("patch"))
                .exec("Wait 2")
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("has to stop", "encode", "noSuchThing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalLeavesTheTerminalAsItWas(String signal) throws Exception {
        String program = Pty.quote(Pty.java(
                Main.class,
                wall().toString(),
                "--device",
                "none",
                "--cache",
                folder.resolve("cache").toString()));
        String line = Pty.quote(List.of("cd", folder.toString())) + "; stty -g > before; "
                + Pty.quote(List.of("sh", "-c", "echo $$ > pid; exec " + program)) + "; stty -g > after";
        try (Pty pty = new Pty(line, Map.of("XDG_STATE_HOME", folder.toString()))) {
            pty.await("mipscope>");
            String pid = Files.readString(folder.resolve("pid")).strip();
            assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid)
                            .start()
                            .waitFor())
                    .isZero();
            pty.awaitExit();
        }

        assertThat(folder.resolve("after")).hasSameTextualContentAs(folder.resolve("before"));
    }
}
