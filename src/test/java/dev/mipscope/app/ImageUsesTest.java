package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import dev.mipscope.texture.TextureFormat;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How an image looks in each use that a material can make of it. */
class ImageUsesTest extends AppFixture {
    private static final List<String> USES = List.of("OPAQUE 0", "MASK 0.3", "MASK 0.7", "BLEND 0");

    /** Unlit squares side by side, one for each use, of which those in {@code shown} have the image. */
    private Path uses(String image, List<String> shown) throws IOException {
        Path file = scene(shown.stream()
                .map(use -> Quad.unlit(use, USES.indexOf(use) - 1.5f, 0, 0, 1, image))
                .toArray(Quad[]::new));
        ObjectMapper json = new ObjectMapper();
        JsonNode gltf = json.readTree(file.toFile());
        for (JsonNode material : gltf.get("materials")) {
            String[] use = material.get("name").asText().split(" ", -1);
            ((ObjectNode) material).put("alphaMode", use[0]).put("alphaCutoff", Double.parseDouble(use[1]));
        }
        return Files.write(file, json.writeValueAsBytes(gltf));
    }

    private Transcript shoot(Path scene, String picture) {
        return AppRun.offscreen(folder, scene, 128, 32)
                .exec("Camera 0 0 0.866 0 0 0", "StreamAllResources", "Screenshot " + picture, "ListTextures")
                .succeed();
    }

    /** Each square is 32 pixels wide, and so reads a mip, where the uses differ most. */
    @Test
    void eachUseLooksAsItWouldAlone() throws IOException {
        TestImages.png(
                folder.resolve("leaf.png"),
                128,
                128,
                (x, y) -> x < 64 ? 0x000000FF : (x * y % 7 * 42) << 24 | 0xFF0000);
        assertThat(shoot(uses("leaf.png", USES), "all.png")
                        .answer("ListTextures")
                        .get("textures"))
                .hasSize(4);
        BufferedImage all = picture("all.png");
        assertThat(all.getRGB(8, 16)).isEqualTo(BLUE);

        for (int i = 0; i < USES.size(); i++) {
            shoot(uses("leaf.png", List.of(USES.get(i))), i + ".png");
            assertThat(all.getRGB(32 * i + 2, 2, 28, 28, null, 0, 28))
                    .as(USES.get(i))
                    .isEqualTo(picture(i + ".png").getRGB(32 * i + 2, 2, 28, 28, null, 0, 28));
        }
    }

    @Test
    void usesOfAnImageWithoutAlphaShareOneTexture() throws IOException {
        TestImages.png(folder.resolve("wall.png"), 128, 128, (x, y) -> RED);
        assertThat(simulated(uses("wall.png", USES))
                        .exec("ListTextures")
                        .succeed()
                        .answer("ListTextures")
                        .get("textures"))
                .hasSize(1);
    }

    private Path dds(String name, String fourCc, int... words) throws IOException {
        ByteBuffer dds = ByteBuffer.allocate(128 + 4 * words.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(TestImages.ddsHeader(4, 4, 1));
        IntStream.of(words).forEach(dds::putInt);
        return Files.write(
                folder.resolve(name),
                dds.putInt(80, 4)
                        .put(84, fourCc.getBytes(StandardCharsets.US_ASCII))
                        .array());
    }

    @Test
    void bc4AsAColourIsTheGreyThatItStores() throws IOException {
        dds("grey.dds", "ATI1", 0x8080, 0);
        JsonNode list = shoot(uses("grey.dds", USES), "a.png").answer("ListTextures");
        assertThat(picture("a.png").getRGB(16, 16)).isEqualTo(0xFF808080);
        assertThat(Transcript.texture(list, "grey").get("format").asText()).isEqualTo("BC4");
    }

    /** The DX10 header says BC1, one 2D image, and opaque. The block is all on the index that would be a hole. */
    @Test
    void bc1WithoutAlphaIsBlackWhereItWouldHaveHoles() throws IOException {
        dds("black.dds", "DX10", 71, 3, 0, 1, 3, 0xFFFF0000, -1);
        JsonNode list = shoot(uses("black.dds", USES), "a.png").answer("ListTextures");
        assertThat(picture("a.png").getRGB(0, 16, 128, 1, null, 0, 128)).containsOnly(0xFF000000);
        assertThat(Transcript.texture(list, "black").get("format").asText()).isEqualTo("BC1");
    }

    /** From 64 x 64 down, BC1 takes 2048 + 512 + 128 + 32 + 3 * 8 bytes. */
    @Test
    void aChainThatStopsShortStreamsLikeAWholeOne() {
        TestImages.dds(folder.resolve("short.dds"), TextureFormat.BC1, 512, 512, RED, RED, RED, RED);
        List<JsonNode> lists = simulated(scene(Quad.unlit("wall", 0, 0, 0, 1, "short.dds")))
                .args("--camera", "0 0 100 0 0 0")
                .exec(
                        "StreamAllResources",
                        "ListTextures",
                        "Camera 0 0 0.5 0 0 0",
                        "StreamAllResources",
                        "ListTextures")
                .succeed()
                .answers("ListTextures");

        assertThat(Transcript.texture(lists.get(0), "short")
                        .get("residentBytes")
                        .asInt())
                .isEqualTo(2744);
        assertThat(Transcript.texture(lists.get(1), "short").get("residentMips").asInt())
                .isEqualTo(10);
    }

    @Test
    void aPaletteIsWholeFromAnyDistanceWithoutBeingMeasured() {
        int[] colors = {RED, 0xFF00FF00, BLUE, 0xFFFFFF00};
        TestImages.png(folder.resolve("palette.png"), 256, 1, (x, y) -> colors[x % 4]);
        JsonNode list = simulated(scene(Quad.unlit("voxel", 0, 0, 0, 1, "palette.png")))
                .args("--camera", "0 0 100 0 0 0")
                .exec("StreamAllResources", "ListTextures")
                .succeed()
                .answer("ListTextures");

        // The nine mips have 511 texels of four bytes.
        assertThat(Transcript.texture(list, "palette").get("residentBytes").asLong())
                .isEqualTo(511 * 4);
    }

    /**
     * Each image is a grid of cells in four colours that no BC1 block can hold together. Only the first four have few
     * cells that are thinner than a block; the others have wide cells, 256 x 256 cells, or too many texels.
     */
    @ParameterizedTest
    @CsvSource({
        "256, 1, 256, RGBA8",
        "256, 256, 1, RGBA8",
        "256, 1, 64, RGBA8",
        "96, 3, 3, RGBA8",
        "256, 25, 25, BC1",
        "256, 1, 1, BC1",
        "1024, 1, 1024, BC1"
    })
    void aStretchedPaletteStaysUncompressedAndIsNoWaste(int side, int cellWidth, int cellHeight, String format) {
        int[] colors = {RED, 0xFF00FF00, BLUE, 0xFFFFFF00};
        Path image = TestImages.png(
                folder.resolve("grid.png"), side, side, (x, y) -> colors[(x / cellWidth + y / cellHeight) % 4]);

        Transcript run = simulated(image).exec("ListTextures", "AuditTextures").succeed();

        assertThat(Transcript.texture(run.answer("ListTextures"), "grid")
                        .get("format")
                        .asText())
                .isEqualTo(format);
        assertThat(run.answer("AuditTextures").toString()).doesNotContain("Uncompressed", "NotStreaming");
    }

    /** A side of 32 has six mips, and the default tail has seven. */
    @ParameterizedTest
    @CsvSource({"32, within MinTextureResidentMipCount", "256, a palette"})
    void onlyAnImageThatWouldOtherwiseStreamIsCalledAPalette(int side, String reason) {
        int[] colors = {RED, 0xFF00FF00, BLUE, 0xFFFFFF00};
        Path image = TestImages.png(folder.resolve("grid.png"), side, side, (x, y) -> colors[x % 4]);

        JsonNode grid = Transcript.texture(
                simulated(image).exec("ListTextures").succeed().answer("ListTextures"), "grid");

        assertThat(grid.get("format").asText()).isEqualTo("RGBA8");
        assertThat(grid.get("nonStreamingReason").asText()).isEqualTo(reason);
    }

    @Test
    void aStretchedPaletteIsWholeFromAnyDistanceAndInASweep() {
        int[] colors = {RED, 0xFF00FF00, BLUE, 0xFFFFFF00};
        TestImages.png(folder.resolve("palette.png"), 256, 256, (x, y) -> colors[x % 4]);
        Transcript run = simulated(scene(Quad.unlit("voxel", 0, 0, 0, 1, "palette.png")))
                .args("--camera", "0 0 100 0 0 0")
                .exec("Record far.trace", "Wait 30", "StopRecording", "ListTextures", "SweepPool far.trace 0.1")
                .succeed();

        // The nine mips have (4^9 - 1) / 3 texels of four bytes.
        assertThat(Transcript.texture(run.answer("ListTextures"), "palette")
                        .get("residentBytes")
                        .asLong())
                .isEqualTo(4 * 87_381);
        assertThat(run.answer("SweepPool").findValue("peakOverBudgetBytes").asLong())
                .as("what a pool of 0.1 MB cannot hold")
                .isGreaterThanOrEqualTo(4 * 87_381 - 104_858);
    }
}
