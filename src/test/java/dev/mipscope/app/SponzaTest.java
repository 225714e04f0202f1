package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.PublicData;
import dev.mipscope.testing.RunningApp;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SponzaTest extends AppFixture {
    /** The tests share it, so that the textures are cooked only once. */
    @TempDir
    static Path cache;

    @Test
    void measuredDemandKeepsEveryViewSharpInASmallPool() throws IOException {
        List<String> views = Files.readAllLines(PublicData.resolve("sponza-views.txt"));
        AppRun run = sponza().set("PoolSize=24", "MemoryMargin=2", "MaxAnisotropy=1");
        try (RunningApp app = run.start()) {
            for (String view : views) {
                assertThat(settledPercent(app, view)).as(view).isGreaterThanOrEqualTo(99.9);
            }
            app.ask("Set PoolSize 18");
            for (String view : views) {
                assertThat(settledPercent(app, view)).as(view).isGreaterThanOrEqualTo(98);
            }
            // A shaded picture is dear, so only the view that needs the most is compared.
            app.ask("Set PoolSize 24", views.get(5), "StreamAllResources", "Screenshot measured.png");
            app.ask("Set UseMeasuredDemand False", views.get(0), "StreamAllResources");
            app.ask(views.get(5), "StreamAllResources", "Screenshot estimated.png");
            app.ask("Set bUseTextureStreaming False", "Set PoolSize 0", "StreamAllResources", "Screenshot all.png");
            assertThat(app.finish().exitCode()).isZero();
        }
        assertThat(differingShare("measured.png", "all.png")).isLessThan(0.001);
        assertThat(differingShare("estimated.png", "all.png")).isGreaterThan(0.01);
    }

    private AppRun sponza() {
        return AppRun.offscreen(folder, PublicData.resolve("scenes/Sponza/Sponza.gltf"), 1280, 720)
                .args("--cache", cache);
    }

    private static double settledPercent(RunningApp app, String view) {
        return app.ask(view, "StreamAllResources", "Measure")
                .get("sharpPercent")
                .asDouble();
    }

    private double differingShare(String one, String other) throws IOException {
        int[] first = picture(one).getRGB(0, 0, 1280, 720, null, 0, 1280);
        int[] second = picture(other).getRGB(0, 0, 1280, 720, null, 0, 1280);
        return (double) IntStream.range(0, first.length)
                        .filter(i -> first[i] != second[i])
                        .count()
                / first.length;
    }

    @Test
    void eightViewsStreamInAndOutWithinTwentyFourMegabytes() throws IOException {
        List<String> views = Files.readAllLines(PublicData.resolve("sponza-views.txt"));
        AppRun run = sponza().args("--strict").set("PoolSize=24", "MaxAnisotropy=0");

        try (RunningApp app = run.start()) {
            app.ask("Screenshot start.png");
            assertThat(views).hasSize(8);
            for (String view : views) {
                assertThat(app.ask(view, "StreamAllResources").get("result").asText())
                        .isIn("AllLoaded", "AllThatFits");
                assertSettledAndTrue(app.ask("Stat Streaming"), app.ask("ListTextures"));
            }
            JsonNode stat = app.ask("Stat Streaming");
            assertThat(stat.get("streamedInBytes").asLong()).isGreaterThan(24 * MB);
            assertThat(stat.get("streamedOutBytes").asLong()).isGreaterThan(4 * MB);
            assertThat(stat.get("peakOverBudgetBytes").asLong()).isPositive();
            assertThat(app.finish().exitCode()).isZero();
        }
        assertWellLit(picture("start.png"));
    }

    private static void assertSettledAndTrue(JsonNode stat, JsonNode list) {
        long nonStreaming = stat.get("nonStreamingBytes").asLong();
        assertThat(stat.get("poolPeakBytes").asLong()).isLessThanOrEqualTo(24 * MB);
        assertThat(stat.get("pendingRequests").asInt()).isZero();
        assertThat(stat.get("ootmCount").asInt()).isZero();
        assertThat(list.get("textures")).hasSize(69);
        assertThat(list.findValues("residentBytes").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(stat.get("streamingBytes").asLong() + nonStreaming)
                .isBetween(16 * MB, 20 * MB);
        assertThat(stat.get("overBudgetBytes").asLong())
                .isEqualTo(Math.max(0, stat.get("wantedBytes").asLong() + nonStreaming - 20 * MB));
    }

    /** Neither dark nor washed out, and not a flat wall. */
    private static void assertWellLit(BufferedImage picture) {
        int[] greens = Arrays.stream(
                        picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                .map(argb -> argb >> 8 & 0xFF)
                .sorted()
                .toArray();
        assertThat(greens[greens.length / 2]).isBetween(60, 190);
        assertThat(greens[greens.length * 19 / 20] - greens[greens.length / 20]).isGreaterThan(60);
    }
}
