package dev.mipscope.app.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.app.selftest.CheckResult.Status;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Line;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The first test holds the device to every check. The others show that each check notices its kind of fault. */
class SelfTestTest {
    private static final String DRIVERS_READ = "texture(image, uv)";
    private static final MipChain SMALL = MipChain.full(TextureFormat.BC1, 128, 128);

    private final GlTestDevice gl = new GlTestDevice();

    @AfterEach
    void close() {
        gl.close();
    }

    @Test
    void thisDriverFailsNoCheckAndNothingIsLeftBehind() throws Exception {
        SelfTest test = SelfTest.run(gl.gpu(), new ArrayDeque<>(), new Output());

        JsonNode checks = json(test.answer("Mipscope", "offscreen")).get("checks");
        assertThat(checks).hasSize(TextureFormat.values().length + 12).allSatisfy(check -> {
            String name = check.get("name").asText();
            // OpenGL leaves anisotropic levels to the driver, and BC6H and BC7 are optional.
            List<String> allowed = name.startsWith("Mip level at")
                    ? List.of("passed", "differs", "skipped")
                    : name.matches("BC[67].*") ? List.of("passed", "skipped") : List.of("passed");
            assertThat(check.get("status").asText()).as(check.toString()).isIn(allowed);
        });
        assertThat(test.failed()).isFalse();
        assertThat(gl.gpu().resources()).noneMatch(resource -> resource.label().contains("self-test"));
    }

    @Test
    void lostUploadsFail() {
        Device device = dropping("uploadRows");

        assertFails(new FormatCheck(TextureFormat.BC3), device, "a block of a known colour reads as");
        assertFails(new UploadCost(SMALL), device, "wrong texels");
    }

    @Test
    void aLostSliceOfAnUploadFails() {
        Device device =
                FaultyDriver.dropping(gl.device(), (name, values) -> name.equals("uploadRows") && (int) values[2] > 0);

        assertFails(new FormatCheck(TextureFormat.BC1), device, "the 16 x 16 level is wrong after growing to 16 x 16");
    }

    @Test
    void lostCopiesFail() {
        Device device = dropping("copySmallestLevels");

        assertFails(new FormatCheck(TextureFormat.RGBA8), device, "the 1 x 1 level is wrong after growing to 2 x 2");
        assertFails(new ResizeCost(SMALL), device, "wrong texels");
    }

    @Test
    void aCopyThatIsLostOnlyInShrinkingFails() {
        // Five mips grow in four copies.
        AtomicInteger copies = new AtomicInteger();
        Device device = FaultyDriver.dropping(
                gl.device(), (name, values) -> name.equals("copySmallestLevels") && copies.incrementAndGet() > 4);

        assertFails(new FormatCheck(TextureFormat.BC5), device, "the 8 x 8 level is wrong after shrinking to 8 x 8");
    }

    @Test
    void aCubeMapWithALostFaceFails() {
        // Rows 10 and 11 first exist in the 2 x 2 level, where they are the last face.
        Device device = FaultyDriver.dropping(
                gl.device(), (name, values) -> name.equals("uploadRows") && (int) values[2] == 10);

        assertFails(new CubeCheck(), device, "in RGBA8, the 2 x 2 level is wrong after growing to 2 x 2");
    }

    @Test
    void aCubeMapWithALostCopyFails() {
        assertFails(new CubeCheck(), dropping("copySmallestLevels"), "the 1 x 1 level is wrong after growing to 2 x 2");
    }

    @Test
    void aCubeMapWithAMirroredFaceFails() {
        Device device = FaultyDriver.miscompiling(gl.device(), "vec3(p.x, major,", "vec3(-p.x, major,");

        assertFails(new CubeCheck(), device, "the 2 x 2 level is wrong after growing to 2 x 2");
    }

    @Test
    void batchesThatKeepAnEarlierBatchsConstantsFail() {
        AtomicInteger blocks = new AtomicInteger();
        Device device = FaultyDriver.dropping(
                gl.device(), (name, values) -> name.equals("setConstants") && blocks.incrementAndGet() == 3);

        // The third batch's 128 pixels stay empty, and it draws over the second's.
        assertFails(new BatchCheck(), device, "256 of 4096");
    }

    @Test
    void aLevelThatNoFilterWouldReadFails() {
        assertFails(new MipLevelCheck(1), reading("texture(image, uv, 2.0)"), "no filter explains");
        assertFails(new MipLevelCheck(1), reading("textureLod(image, uv, 0.0)"), "no filter explains");
    }

    @Test
    void aDriverThatReadsFinerOrCoarserThanCountedIsToldWhatThatMeans() {
        CheckResult finer = run(new MipLevelCheck(1), reading("texture(image, uv, -0.75)"));
        CheckResult coarser = run(new MipLevelCheck(1), reading("texture(image, uv, 0.75)"));

        assertThat(List.of(finer.status(), coarser.status())).containsOnly(Status.DIFFERS);
        assertThat(finer.detail()).contains("may lack a mip");
        assertThat(coarser.detail()).contains("need less of the pool");
    }

    @Test
    void fencesThatNeverPassOrPassBeforeTheirWorkFail() {
        FenceCheck check = new FenceCheck(Duration.ofMillis(20));

        assertFails(check, FaultyDriver.misreporting(gl.device(), "completedFence", value -> 0), "does not pass");
        assertFails(new FenceCheck(Duration.ofMinutes(1)), dropping("copyToBuffer"), "passed before");
    }

    @Test
    void timersThatStandStillOrRunFastFail() {
        assertFails(new TimerCheck(), FaultyDriver.misreporting(gl.device(), "busyNanos", nanos -> 5), "0.00 ms of");
        assertFails(new TimerCheck(), FaultyDriver.misreporting(gl.device(), "busyNanos", nanos -> nanos << 20), "ms");
    }

    @Test
    void aSampleThatMissesItsSurfaceFails() {
        assertFails(new SampleCost(64, 32), dropping("draw"), "0 of 2048 pixels");
    }

    @Test
    void aDriversErrorOrARejectedShaderFailsItsRowAndTheRestStillRun() throws Exception {
        Queue<String> errors = new ArrayDeque<>(List.of("GL_INVALID_OPERATION"));
        List<DriverCheck> checks = List.of(new BatchCheck(), new MipLevelCheck(1), new SampleCost(64, 32));

        try (Gpu gpu = new Gpu(reading("nonsense"), true)) {
            SelfTest test = SelfTest.run(checks, gpu, errors, new Output());

            Message.Answer answer = test.answer("Mipscope", "offscreen");
            assertThat(test.failed()).isTrue();
            assertThat(json(answer).get("ok").asBoolean()).isFalse();
            assertThat(json(answer).findValuesAsText("status")).containsExactly("failed", "failed", "passed");
            assertThat(answer.lines().stream().map(Line::text))
                    .anyMatch(line -> line.matches(" +Batched draws +failed +GL_INVALID_OPERATION"))
                    .anyMatch(line -> line.contains("nonsense"))
                    .endsWith("1 passed, 2 failed.");
        }
    }

    private Device dropping(String command) {
        return FaultyDriver.dropping(gl.device(), (name, values) -> name.equals(command));
    }

    private Device reading(String expression) {
        return FaultyDriver.miscompiling(gl.device(), DRIVERS_READ, expression);
    }

    private static void assertFails(DriverCheck check, Device device, String detail) {
        CheckResult result = run(check, device);
        assertThat(result.status()).as(result.detail()).isEqualTo(Status.FAILED);
        assertThat(result.detail()).contains(detail);
    }

    private static CheckResult run(DriverCheck check, Device device) {
        try (Gpu gpu = new Gpu(device, true)) {
            return SelfTest.run(check, gpu);
        }
    }

    private static JsonNode json(Message.Answer answer) throws Exception {
        return new ObjectMapper().readTree(answer.json().toJson());
    }
}
