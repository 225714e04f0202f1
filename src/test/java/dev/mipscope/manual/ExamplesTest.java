package dev.mipscope.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.app.demo.ScaleModel;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.diagnostics.survey.SurveyFile;
import dev.mipscope.diagnostics.survey.SurveyJson;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.VirtualDisplay;
import dev.mipscope.testing.WorkingFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual's {@link Examples}. For speed the demo is its scale model, the device is none unless an example needs
 * another, and the files that examples name are a few quads.
 */
class ExamplesTest {
    private static final String EVERY_PAGE = "dev.mipscope.manual.Page#all";

    private static final SurveyFile.Profile TINY =
            new SurveyFile.Profile("Tiny", 64, 36, 8, Optional.empty(), 1, OptionalLong.of(1), 1, List.of());

    private static Set<String> commands;
    private static VirtualDisplay display;

    @WorkingFolder
    Path folder;

    @BeforeAll
    static void askForTheCommands(@TempDir Path folder) {
        commands = AppRun.simulated(folder, TestImages.png(folder.resolve("a.png"), 4, 4, (x, y) -> -1))
                .exec("Help")
                .succeed()
                .answer("Help")
                .get("commands")
                .valueStream()
                .map(command -> command.get("name").asText().split(" ", -1)[0])
                .collect(Collectors.toSet());
    }

    @BeforeAll
    static void startDisplay(@TempDir Path folder) throws IOException {
        display = new VirtualDisplay(folder, 1920, 1080);
    }

    @AfterAll
    static void stopDisplay() {
        display.close();
    }

    @BeforeEach
    void writeTheFilesThatExamplesName() throws IOException {
        for (String image : List.of("brick", "sign_01", "scorch")) {
            TestImages.png(folder.resolve(image + ".png"), 128, 128, (x, y) -> 0xFF000000 | x << 16 | y);
        }
        Quad wall = Quad.unlit("wall", 0, 0, -1, 40, "brick.png");
        TestScenes.write(folder.resolve("fox.glb"), wall);
        TestScenes.write(folder.resolve("wall.gltf"), wall);
        for (String model : List.of("level.gltf", "cellar.gltf")) {
            TestScenes.write(folder.resolve(model), wall, Quad.unlit("sign_01", 0, 0, 0, 1, "sign_01.png"));
        }
        Files.writeString(folder.resolve("flight.txt"), "Camera 0 2 5 0 2 0\n");
        Files.writeString(
                folder.resolve("DefaultEngine.ini"), "[TextureStreaming]\nPoolSize=120\nHysteresisLimit=30\n");
        Files.writeString(folder.resolve("bias.ini"), "[TextureStreaming]\nGlobalLODBias=1\n");
        Files.writeString(folder.resolve("tiny.ini"), "[Profile Tiny]\nResolution=64x36\n");
        Files.writeString(folder.resolve("low.ini"), "[Profile Low]\nMaxAnisotropy=2\n");
        Files.writeString(folder.resolve("BaseScalability.ini"), "[TextureQuality@0]\nr.Streaming.PoolSize=400\n");
        Files.writeString(folder.resolve("BaseDeviceProfiles.ini"), "[Android DeviceProfile]\n");
        Files.writeString(
                folder.resolve("DefaultDeviceProfiles.ini"),
                "[Android_Low DeviceProfile]\nBaseProfileName=Android\n+CVars=sg.TextureQuality=0\n");
        String survey = SurveyJson.write(new SurveyFile("level", "flying", 1, 0, List.of(TINY), List.of()));
        Files.writeString(folder.resolve("baseline.json"), survey);
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("survey.json"), survey);
    }

    @Test
    void examplesAreToldFromOtherCode() {
        Page page = new Page(Path.of("page.md"), """
                Type `Set PoolSize 8`, not `Wait TIME` or `PoolSize 8`.

                    texels = factor * height
                    Renamed 1; Wait 2
                    ./mipscope a.gltf \\
                        --json

                ```console
                mipscope> Stat Streaming
                    Indented answer
                ```
                """);

        assertThat(Examples.of(page, commands))
                .isEqualTo(new Examples(
                        List.of(" a.gltf --json"),
                        Map.of(),
                        List.of("Set PoolSize 8", "Renamed 1; Wait 2", "Stat Streaming")));
    }

    @ParameterizedTest
    @MethodSource(EVERY_PAGE)
    void commandLinesSucceed(Page page) throws Exception {
        Examples examples = Examples.of(page, commands);
        for (Map.Entry<String, String> file : examples.files().entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        for (String line : examples.commandLines()) {
            AppRun run = line.contains("--write-ini") || line.contains("--self-test") ? AppRun.bare(folder) : demo();
            if (line.contains("--survey")) {
                run.args("--device", "offscreen", "--size", "64x36", "--ini", "tiny.ini");
            }
            Transcript ran = run.args(shellWords(line).toArray()).run();

            assertThat(ran.exitCode()).as("mipscope%s gave %s", line, ran).isZero();
            if (line.contains("--survey")) {
                Files.copy(
                        folder.resolve("out/survey.json"),
                        folder.resolve("baseline.json"),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(EVERY_PAGE)
    void consoleLinesSucceed(Page page) throws Exception {
        List<String> lines = Examples.of(page, commands).consoleLines();
        if (lines.isEmpty()) {
            return;
        }
        AppRun demo =
                demo().args("--ini", "low.ini", "--ini", "BaseScalability.ini").exec("LoadLevel wall wall.gltf -wait");
        List<Failure> failed = failures(demo, lines);
        assertThat(failed)
                .allSatisfy(failure -> assertThat(failure.error()).containsAnyOf("--device offscreen", "window"));
        List<String> needPixels = failed.stream().map(Failure::line).toList();
        if (!needPixels.isEmpty()) {
            AppRun window = AppRun.in(folder)
                    .on(display)
                    .args("level.gltf", "--device", "window", "--fixed-step", "--camera", "0 0 2 0 0 0")
                    .args("--ini", "tiny.ini");

            assertThat(failures(window, needPixels)).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource(EVERY_PAGE)
    void iniSnippetsLoadWithoutAWarning(Page page) throws Exception {
        for (String snippet : page.fenced("ini")) {
            List<String> warnings = new ArrayList<>();
            Path file = Files.writeString(folder.resolve("snippet.ini"), snippet);

            ConfigLoader.forViewer().iniFiles(List.of(file)).load(warnings::add);

            // A snippet may show a profile alone, and is loaded with none chosen.
            warnings.removeIf(warning -> warning.contains("are all in profiles"));
            assertThat(warnings).as(snippet).isEmpty();
        }
    }

    private record Failure(String line, String error) {}

    /** A {@code Get} follows each line, with a key that no example asks for, to show where its answers end. */
    private static List<Failure> failures(AppRun run, List<String> lines) {
        lines.forEach(line -> run.exec(line, "Get ArenaReadFrequency"));
        Transcript ran = run.args("--json").exec("Quit").run();
        List<Failure> failures = new ArrayList<>();
        int finished = 0;
        for (JsonNode answer : ran.answers()) {
            if (answer.path("key").asText().equals("ArenaReadFrequency")) {
                finished++;
            } else if (!answer.get("ok").asBoolean()) {
                failures.add(
                        new Failure(lines.get(finished), answer.get("error").asText()));
            }
        }
        assertThat(finished).as("the lines that ran, with %s", ran.err()).isEqualTo(lines.size());
        return failures;
    }

    private AppRun demo() throws Exception {
        return AppRun.bare(folder).args("--cache", ScaleModel.cache(), "--device", "none");
    }

    private List<String> shellWords(String arguments) throws IOException {
        Process shell = new ProcessBuilder("bash", "-c", "printf '%s\\0' mipscope" + arguments)
                .directory(folder.toFile())
                .start();
        String words = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(shell.onExit().join().exitValue()).as(arguments).isZero();
        return Page.find("\0([^\0]*)(?=\0)", words);
    }
}
