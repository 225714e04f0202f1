package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import dev.mipscope.texture.TextureFormat;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files are saved while the program runs in real time, with frames that go on by themselves. */
class SaveAndSeeTest extends WorldFixture {
    @ParameterizedTest
    @ValueSource(strings = {"png", "dds", "jpg", "bmp", "gif", "tif"})
    void aSavedImageIsShownAndAHalfWrittenOneIsNot(String kind) throws IOException {
        Path image = Files.write(folder.resolve("paint." + kind), encoded(kind, 16, RED));
        byte[] green = encoded(kind, 512, GREEN);
        try (RunningApp app = inRealTime(scene(Quad.unlit("wall", 0, 0, 0, 1, "paint." + kind)))) {
            app.ask("TrackTexture paint");

            Files.write(image, Arrays.copyOf(green, green.length / 2));
            app.nextLog("Texture paint stays as it is");
            app.ask("StreamAllResources", "Screenshot half.png");
            Files.write(image, green);
            assertThat(app.nextEvent("Reloaded").at("/textures/0").asText()).isEqualTo("paint");
            app.ask("StreamAllResources", "Screenshot whole.png");

            assertThat(centre(picture("half.png")) & 0x808080).isEqualTo(0x800000);
            assertThat(centre(picture("whole.png")) & 0x808080).isEqualTo(0x008000);
            assertThat(columns(app.ask("ListTrackedTextures").get("textures"), "name", "width"))
                    .containsExactly("paint 512");
            app.finish();
        }
    }

    /** A reload of the scene would come between the two images' events. */
    @Test
    void aSavedImageDoesNotReloadItsScene() throws IOException {
        Path image = Files.write(folder.resolve("paint.png"), encoded("png", 16, RED));
        try (RunningApp app = inRealTime(scene(Quad.unlit("wall", 0, 0, 0, 1, "paint.png")))) {
            app.ask("Wait 1");
            for (int side : new int[] {32, 64}) {
                Files.write(image, encoded("png", side, GREEN));
                assertThat(app.nextEvent("Reloaded").get("textures").toString()).isEqualTo("[\"paint\"]");
            }
            app.finish();
        }
    }

    @Test
    void aSavedSceneKeepsTheCameraTheTrackingTheSettingsAndWhatWasSpawned() throws IOException {
        Path scene = wall();
        String crate = square("crate", 0);
        try (RunningApp app = inRealTime(scene)) {
            app.ask("Camera 0 0 7 0 0 0", "Spawn a " + crate + " 3 0 0", "Spawn b " + crate + " 6 0 0");
            app.ask("SetTexture brick LODBias 1", "TrackTexture *");

            Files.writeString(scene, Files.readString(scene).substring(0, 40));
            app.nextLog("The version before it stays");
            assertThat(columns(app.ask("ListObjects").get("objects"), "name"))
                    .containsExactlyInAnyOrder("wall", "a", "b");
            scene(Quad.unlit("wall", 0, 0, 0, 1, "brick.dds"), Quad.unlit("door", 2, 0, 0, 1, rainbow("oak", 64)));
            assertThat(app.nextEvent("Reloaded").get("file").asText()).endsWith("scene.gltf");
            TestScenes.write(
                    folder.resolve(crate),
                    Quad.unlit("lid", 0, 1, 0, 1, rainbow("crate", 512)),
                    Quad.unlit("box", 0, 0, 0, 1, "crate.dds"));
            app.askUntil("ListObjects", answer -> answer.get("objects").size() == 6);

            assertThat(app.ask("Camera").get("line").asText()).isEqualTo("Camera 0 0 7 0 0 0 60");
            assertThat(columns(app.ask("ListTrackedTextures").get("textures"), "name", "allowedMips"))
                    .containsExactly("brick 10", "crate 10");
            assertThat(columns(app.ask("ListTextures").get("textures"), "name"))
                    .containsExactlyInAnyOrder("brick", "crate", "oak");
            app.finish();
        }
    }

    @Test
    void anImageOfAFolderIsReplacedUnderItsNameAndStaysTracked() throws IOException {
        Path images = Files.createDirectory(folder.resolve("images"));
        TestImages.png(images.resolve("one.png"), 8, 8, (x, y) -> RED);
        TestImages.png(images.resolve("two.png"), 8, 8, (x, y) -> RED);
        try (RunningApp app = inRealTime(images)) {
            app.ask("TrackTexture two");
            TestImages.png(images.resolve("two.png"), 32, 8, (x, y) -> GREEN);
            app.nextEvent("Reloaded");

            assertThat(columns(app.ask("ListTrackedTextures").get("textures"), "name", "width"))
                    .containsExactly("two 32");
            assertThat(app.ask("ListTextures").get("textures")).hasSize(2);
            app.finish();
        }
    }

    @Test
    void framesGoOnDuringOpenAndLaterCommandsWaitForItAndForSpawn() throws IOException {
        String vault = square("vault", 0);
        Files.writeString(folder.resolve("bad.gltf"), "{");
        Transcript run = AppRun.in(folder)
                .args(wall(), "--device", "offscreen", "--json", "--size", "32x32")
                .exec(
                        "Open bad.gltf; Camera; Open " + vault,
                        "Spawn a brick.dds 0 0 1; Spawn a brick.dds 0 0 1; ListObjects")
                .run();

        assertThat(errors(run)).hasSize(2);
        assertThat(run.answers("Open").get(1).get("frame").asLong())
                .isGreaterThan(run.answer("Camera").get("frame").asLong());
        assertThat(columns(run.answer("ListObjects").get("objects"), "name")).containsExactlyInAnyOrder("vault", "a");
    }

    private static byte[] encoded(String kind, int side, int argb) throws IOException {
        if (kind.equals("dds")) {
            return TestImages.ddsBytes(TextureFormat.BC1, side, side, argb, argb, argb, argb);
        }
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        int[] texels = new int[side * side];
        Arrays.fill(texels, argb);
        image.setRGB(0, 0, side, side, texels, 0, side);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, kind, bytes)).isTrue();
        return bytes.toByteArray();
    }

    private RunningApp inRealTime(Path scene) {
        return AppRun.in(folder)
                .args(scene, "--device", "offscreen", "--json", "--size", "32x32")
                .start();
    }
}
