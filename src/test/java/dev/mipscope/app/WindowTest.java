package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.VirtualDisplay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real window on a display of its own. Answers to what is typed there are read from standard output. */
class WindowTest extends AppFixture {
    private static final int WIDTH = 640;
    private static final int HEIGHT = 360;

    private static VirtualDisplay display;

    private RunningApp app;

    @BeforeAll
    static void startDisplay(@TempDir Path folder) throws IOException {
        display = new VirtualDisplay(folder, 800, 600);
    }

    @AfterAll
    static void stopDisplay() {
        display.close();
    }

    /** From here the wall wants 1024 x 1024, and the pool has room for 256 x 256, which is blue. */
    @BeforeEach
    void openWindow() throws IOException {
        app = AppRun.in(folder)
                .on(display)
                .args(wall(), "--json", "--size", WIDTH + "x" + HEIGHT, "--camera", "0 0 0.25 0 0 0")
                .args("--ini", Files.writeString(folder.resolve("mine.ini"), "[SystemSettings]\n"))
                .set("PoolSize=0.1", "MemoryMargin=0")
                .start();
        assertThat(app.nextLog("Device:")).startsWith("Device: window");
        app.ask("Wait 2");
        display.xdotool("mousemove", "320", "300");
    }

    @AfterEach
    void closeWindow() {
        if (app != null) {
            app.close();
        }
    }

    @Test
    void theDropDownConsoleAnswersCompletesRecallsAndPastes() throws IOException {
        display.xdotool("key", "grave");
        JsonNode stat = enter("STAT STREAMING");
        assertThat(stat.get("overBudgetBytes").asLong()).isPositive();

        JsonNode list = enter("liststr\t");
        assertThat(list.get("command").asText()).isEqualTo("ListStreamingTextures");
        assertThat(list.get("frame").asLong()).isGreaterThan(stat.get("frame").asLong());

        assertThat(enter("trackt\tbr\t").at("/textures/0/name").asText()).isEqualTo("brick");
        assertThat(enter("InvestigateTexture").at("/textures/0/limit").asText()).isEqualTo("Budget");

        display.copy("Set PoolSize 8");
        display.xdotool("key", "ctrl+v");
        assertThat(enter("").get("command").asText()).isEqualTo("Set");
        assertThat(app.nextEvent("TrackTexture").get("name").asText()).isEqualTo("brick");
        app.ask("StreamAllResources");

        display.xdotool("key", "Up", "Up");
        assertThat(enter("").at("/textures/0/limit").asText()).isEqualTo("SourceResolution");

        display.type("Exec ~absent\r");
        assertThat(app.nextAnswer().get("error").asText())
                .as("the tilde shares its key with the backquote")
                .contains("~absent");

        display.xdotool("mousemove", "600", "300", "click", "1");
        assertThat(app.nextAnswer().at("/textures/0/name").asText())
                .as("a click investigates")
                .isEqualTo("brick");
        assertThat(app.ask("Camera").get("line").asText())
                .as("typing does not fly, and a click does not turn")
                .isEqualTo("Camera 0 0 0.25 0 0 0 60");
        assertThat(app.ask("Camera 0 0 5 0 0 9", "ShowTexture").get("name").asText())
                .as("the pick stands in for the crosshair")
                .isEqualTo("brick");
        quit();
    }

    @Test
    void theCardsButtonCuresThePickButNeverWithACureFromOtherSettings() throws IOException {
        display.xdotool("click", "1");
        assertThat(app.nextAnswer().at("/cureAll/0").asText()).startsWith("Set PoolSize");
        app.ask("Set PoolSize 0.11", "Wait 2");

        // The third button follows Show and Track. It lies under two lines of 18 pixels, or three with a cure.
        display.xdotool("mousemove", "170", "73", "click", "1");
        assertThat(app.nextAnswer().get("command").asText()).isEqualTo("InvestigateTexture");
        app.ask("Wait 2");
        display.xdotool("mousemove", "170", "91", "click", "1");
        assertThat(app.nextAnswer().get("key").asText()).isEqualTo("PoolSize");
        awaitPixels(rgb -> rgb == (RED & 0xFFFFFF), count -> count > WIDTH * HEIGHT / 4);
    }

    @Test
    void aFinishedSurveyShowsAGreenLine() throws IOException {
        IntPredicate isGood = rgb -> rgb == OverlayColors.GOOD >>> 8;
        assertThat(display.countPixels(isGood)).isZero();
        app.ask("Survey s.json -density 0.01 -profiles 720p");
        awaitPixels(isGood, count -> count > 0);
    }

    @Test
    void aBadIniFileShowsUntilItIsMended() throws IOException {
        Files.writeString(folder.resolve("mine.ini"), "[TextureStreaming]\nPoolSize=lots\n");
        awaitPixels(WindowTest::isErrorRed, count -> count > 40);
        Files.writeString(folder.resolve("mine.ini"), "[TextureStreaming]\n");
        awaitPixels(WindowTest::isErrorRed, count -> count == 0);
    }

    @Test
    void thePanelShowsOverBudgetInRedOnlyWhileItIsTrue() throws IOException {
        awaitPixels(rgb -> rgb == (BLUE & 0xFFFFFF), count -> count > WIDTH * HEIGHT / 2);
        assertThat(display.countPixels(WindowTest::isErrorRed)).isZero();
        awaitPixels(WindowTest::isNoticeAmber, count -> count > 40);

        app.ask("Stat Streaming");
        awaitPixels(WindowTest::isErrorRed, count -> count > 40);
        app.ask("Screenshot plain.png", "Screenshot panel.png -overlay");
        assertThat(redPixelsIn("plain.png")).isZero();
        assertThat(redPixelsIn("panel.png")).isGreaterThan(40);

        app.ask("Stat Streaming");
        awaitPixels(WindowTest::isErrorRed, count -> count == 0);

        app.ask("Stat Streaming", "Set PoolSize 8");
        awaitPixels(rgb -> rgb == (RED & 0xFFFFFF), count -> count > WIDTH * HEIGHT / 4);
        awaitPixels(WindowTest::isErrorRed, count -> count == 0);
        awaitPixels(WindowTest::isNoticeAmber, count -> count == 0);
        display.xdotool("key", "grave");
        quit();
    }

    @Test
    void keysFlyDraggingLooksAndThePictureFollowsTheWindowsSize() throws IOException {
        app.ask("Camera 0 0 20 0 0 0");
        display.xdotool("keydown", "w");
        JsonNode flown = app.askUntil("Camera", camera -> camera.at("/eye/2").asDouble() < 19.9);
        display.xdotool("keyup", "w");
        assertThat(flown.at("/eye/0").asDouble()).isCloseTo(0, within(1e-4));

        display.xdotool("mousedown", "1");
        app.ask("Wait 3");
        display.xdotool("mousemove_relative", "60", "0");
        app.askUntil("Camera", camera -> camera.at("/target/0").asDouble() > 0.01);
        display.xdotool("mouseup", "1");

        display.xdotool("search", "--name", "Mipscope", "windowsize", "720", "500");
        app.askUntil("Screenshot view.png", shot -> shot.get("height").asInt() == 500);
        assertThat(picture("view.png").getWidth()).isEqualTo(720);
        app.ask("Camera 0 0 0.25 0 0 0");
        awaitPixels(rgb -> rgb == (BLUE & 0xFFFFFF), count -> count > WIDTH * HEIGHT);
        display.xdotool("key", "grave");
        quit();
    }

    @Test
    @Timeout(300)
    void aDroppedModelOpensEvenAmongItsImagesAndWhileAScriptHolds() throws IOException {
        String image = rainbow("moss", 64);
        Path written = folder.resolve("vault.gltf");
        TestScenes.write(written, TestScenes.Quad.unlit("vault", 0, 0, 50, 1, image));
        Path model = Files.move(written, folder.resolve("it's \"new\"; 100%.gltf"));
        app.send("Camera; Wait 3600s\n");
        app.nextAnswer();

        display.drop("Mipscope", folder.resolve(image), model);

        assertThat(app.nextAnswer().get("command").asText()).isEqualTo("Wait");
        assertThat(app.nextAnswer().get("file").asText()).isEqualTo(model.toString());
        assertThat(app.ask("InvestigateTexture").at("/textures/0/name").asText())
                .isEqualTo("moss");
        awaitPixels(rgb -> rgb == (RED & 0xFFFFFF), count -> count > WIDTH * HEIGHT / 4);
        display.xdotool("search", "--name", "100% - Mipscope");
    }

    @Test
    void aCaptionCoversPartOfThePictureUntilItIsCleared() throws IOException {
        IntPredicate blue = rgb -> rgb == (BLUE & 0xFFFFFF);
        int most = WIDTH * HEIGHT * 85 / 100;
        awaitPixels(blue, count -> count > most);

        app.ask("Caption" + " words".repeat(60));
        awaitPixels(blue, count -> count < most);

        app.ask("Caption");
        awaitPixels(blue, count -> count > most);
    }

    @Test
    void theWindowComesBackFromALossWithItsPanelAndItsKeys() throws IOException {
        app.ask("Stat Streaming", "SetRes 700x400", "LoseDevice", "Wait 2");
        awaitPixels(rgb -> rgb == (BLUE & 0xFFFFFF), count -> count > 700 * 400 / 3);
        awaitPixels(WindowTest::isErrorRed, count -> count > 40);
        assertThat(app.ask("ListDisplays").get("width").asInt()).isEqualTo(700);
        display.xdotool("mousemove", "300", "300", "key", "grave");
        quit();
    }

    @Test
    void altEnterFillsTheMonitorAndGoesBackEvenAcrossALoss() throws IOException {
        assertThat(app.ask("ListDisplays").at("/monitors/0/modes/0/width").asInt())
                .isEqualTo(800);
        display.xdotool("key", "alt+Return");
        app.askUntil("ListDisplays", answer -> answer.get("height").asInt() == 600);
        assertThat(app.ask("LoseDevice", "ListDisplays").get("fullscreen").asBoolean())
                .isTrue();
        awaitPixels(rgb -> rgb == (BLUE & 0xFFFFFF), count -> count > 800 * 500);

        display.xdotool("key", "alt+Return");
        app.askUntil("ListDisplays", answer -> answer.get("height").asInt() == HEIGHT);
        app.send("SetRes 123x45 fullscreen\n");
        assertThat(app.nextAnswer().get("error").asText()).contains("it has 800x600");
    }

    @Test
    void withCollisionTheCameraStopsAtTheWallAndSlidesAlongIt() throws IOException {
        app.ask("Set CameraCollision True", "Camera -0.4 0 0.02 0 0 -0.4");
        display.xdotool("keydown", "w");
        JsonNode slid = app.askUntil("Camera", camera -> camera.at("/eye/0").asDouble() > -0.3);
        display.xdotool("keyup", "w");
        assertThat(slid.at("/eye/2").asDouble()).isBetween(0.0, 0.01);
    }

    /** The overlay's red, 0xFF5C5C, and the edges of glyphs in it. No mix of the wall's colours is like it. */
    private static boolean isErrorRed(int rgb) {
        int green = rgb >> 8 & 0xFF;
        return (rgb >> 16) > 200 && green > 60 && green < 110 && Math.abs(green - (rgb & 0xFF)) < 8;
    }

    /** The overlay's amber, 0xF0C264, and the edges of glyphs in it. */
    private static boolean isNoticeAmber(int rgb) {
        return (rgb >> 16) > 200 && Math.abs((rgb >> 8 & 0xFF) - 0xB8) < 20 && Math.abs((rgb & 0xFF) - 0x60) < 12;
    }

    private JsonNode enter(String keys) throws IOException {
        display.type(keys + "\r");
        JsonNode answer = app.nextAnswer();
        assertThat(answer.get("ok").asBoolean()).as("%s", answer).isTrue();
        return answer;
    }

    private void quit() throws IOException {
        enter("Quit");
        assertThat(app.finish().exitCode()).isZero();
    }

    private void awaitPixels(IntPredicate colour, IntPredicate count) throws IOException {
        long start = System.nanoTime();
        for (int seen = display.countPixels(colour); !count.test(seen); seen = display.countPixels(colour)) {
            assertThat(System.nanoTime() - start)
                    .as("the wait for the screen, which has %d such pixels", seen)
                    .isLessThan(TimeUnit.SECONDS.toNanos(60));
            app.ask("Wait 1");
        }
    }

    private long redPixelsIn(String file) throws IOException {
        return Arrays.stream(picture(file).getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH))
                .filter(argb -> isErrorRed(argb & 0xFFFFFF))
                .count();
    }
}
