package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.VirtualDisplay;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Which device a run gets. Mesa's own variables stand in for lesser drivers. */
class DevicesTest extends AppFixture {
    private static final String MESA_ONLY = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";

    @Test
    void withoutADisplayTheDefaultIsOffscreenAndOneLineSaysSo() throws IOException {
        Transcript run = AppRun.in(folder)
                .args(wall(), "--size", "96x40")
                .exec("Screenshot view.png")
                .succeed();

        assertThat(run.err().lines().filter(line -> line.startsWith("Device:")))
                .singleElement()
                .asString()
                .contains("offscreen", "no display");
        assertThat(picture("view.png").getWidth()).isEqualTo(96);
        assertThat(picture("view.png").getHeight()).isEqualTo(40);
    }

    @Test
    void withoutOpenGlTheRunFallsToNoneSaysSoAndStillStreams() {
        Transcript run = AppRun.in(folder)
                .env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.resolve("no-driver.json"))
                .args(wall(), "--json", "--camera", "0 0 100 0 0 0")
                .exec("Camera 0 0 0.5 0 0 0", "Wait 60", "ListTextures")
                .succeed();

        assertThat(run.err()).contains("Device: none", "no OpenGL");
        assertThat(run.answer("ListTextures").at("/textures/0/residentMips").asInt())
                .isEqualTo(11);
    }

    @Test
    void withoutEglAHiddenWindowDrawsTheSamePictureBeforeAndAfterALoss() throws IOException {
        Path wall = wall();
        AppRun.offscreen(folder, wall, 48, 32).exec("Screenshot egl.png").succeed();

        try (VirtualDisplay display = new VirtualDisplay(folder, 64, 64)) {
            AppRun.offscreen(folder, wall, 48, 32)
                    .on(display)
                    .env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.resolve("no-driver.json"))
                    .exec("Screenshot hidden.png", "LoseDevice", "StreamAllResources", "Screenshot again.png")
                    .succeed();
        }

        assertThat(folder.resolve("hidden.png"))
                .hasSameBinaryContentAs(folder.resolve("egl.png"))
                .hasSameBinaryContentAs(folder.resolve("again.png"));
    }

    @Test
    void theSelfTestNeedsNoSceneAndAnswersInJson() {
        Transcript run = AppRun.in(folder).args("--self-test", "--json").succeed();

        assertThat(run.answer("--self-test").get("checks").findValuesAsText("name"))
                .contains("BC1", "Batched draws", "Mip level at 8x", "Fences", "Timers", "Resize", "Sample");
    }

    @Test
    void theSelfTestRefusesASceneAndTheDeviceWithoutADriver() {
        assertThat(AppRun.in(folder).args("--self-test", wall()).run().exitCode())
                .isEqualTo(2);
        assertThat(AppRun.in(folder)
                        .args("--self-test", "--device", "none")
                        .run()
                        .exitCode())
                .isEqualTo(2);
    }

    @Test
    void aWindowWithoutADisplayExitsWithThree() {
        Transcript run = AppRun.in(folder).args(wall(), "--device", "window").run();

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.err()).contains("window", "no display");
    }

    @Test
    void anOlderOpenGlIsNamedBesideTheOneThatIsNeeded() {
        Transcript run = AppRun.offscreen(folder, wall(), 8, 8)
                .env("MESA_GL_VERSION_OVERRIDE", "3.1")
                .env("__EGL_VENDOR_LIBRARY_FILENAMES", MESA_ONLY)
                .run();

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.err()).contains("OpenGL 3.3 core is needed", "3.1");
    }

    @Test
    void aMissingExtensionIsNamed() {
        Transcript run = AppRun.offscreen(folder, wall(), 8, 8)
                .env("MESA_EXTENSION_OVERRIDE", "-GL_EXT_texture_compression_s3tc")
                .env("__EGL_VENDOR_LIBRARY_FILENAMES", MESA_ONLY)
                .run();

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.err()).contains("GL_EXT_texture_compression_s3tc");
    }

    @Test
    void aScreenshotOnNoneFailsAndNamesTheDeviceThatWouldDo() {
        Transcript run = simulated(wall()).exec("Screenshot view.png").run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.answer("Screenshot").get("error").asText()).contains("--device offscreen");
        assertThat(folder.resolve("view.png")).doesNotExist();
    }
}
