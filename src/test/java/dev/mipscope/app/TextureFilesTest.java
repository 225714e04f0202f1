package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.PublicData;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.Transcript;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class TextureFilesTest extends AppFixture {
    @Test
    void dumpTextureWritesTheLargestMipThatIsResident() throws Exception {
        Transcript run = AppRun.offscreen(folder, folder.resolve(rainbow("brick", 512)), 32, 32)
                .set("bUseTextureStreaming=False")
                .exec(
                        "DumpTexture brick whole.png",
                        "SetTexture brick LODBias 2",
                        "StreamAllResources",
                        "DumpTexture brick biased.png",
                        "DumpTexture brick brick.dds")
                .run();

        assertThat(picture("whole.png")).returns(512, BufferedImage::getWidth).returns(RED, AppFixture::centre);
        assertThat(picture("biased.png")).returns(128, BufferedImage::getWidth).returns(BLUE, AppFixture::centre);
        assertThat(run.answers("DumpTexture").get(1).get("level").asInt()).isEqualTo(2);
        assertThat(run.answers("DumpTexture").get(2).get("error").asText()).contains("this run has loaded it");
    }

    @Test
    void everyPublicDdsDumpsAsItsReferenceWithinRounding() throws Exception {
        Path data = PublicData.resolve("textures/dds-pillow");
        List<String> names;
        try (Stream<Path> files = Files.list(data)) {
            names = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".png"))
                    .map(name -> name.replace(".png", ""))
                    .toList();
        }
        AppRun run = AppRun.offscreen(folder, data, 32, 32).set("bUseTextureStreaming=False");
        names.forEach(name -> run.exec("DumpTexture " + name + " " + name + ".png"));
        run.succeed();

        assertThat(names).isNotEmpty();
        for (String name : names) {
            Raster expected = ImageIO.read(data.resolve(name + ".png").toFile()).getRaster();
            Raster dumped = picture(name + ".png").getRaster();
            assertThat(dumped.getBounds()).isEqualTo(expected.getBounds());
            int bands = expected.getNumBands();
            int worst = 0;
            for (int i = 0; i < 4 * dumped.getWidth() * dumped.getHeight(); i++) {
                int x = i / 4 % dumped.getWidth();
                int y = i / 4 / dumped.getWidth();
                int band = i % 4 == 3 ? bands - 1 : bands < 3 ? 0 : i % 4;
                int wanted = i % 4 == 3 && bands % 2 == 1 ? 255 : expected.getSample(x, y, band);
                worst = Math.max(worst, Math.abs(dumped.getSample(x, y, i % 4) - wanted));
            }
            assertThat(worst).as(name).isLessThanOrEqualTo(2);
        }
    }

    @Test
    void compressionChangesTheLoadedTexturesAndIsSaved() throws Exception {
        Path image = TestImages.png(folder.resolve("wall.png"), 64, 64, (x, y) -> RED);
        Transcript run = simulated(image)
                .exec("ListTextures", "Set Compression none", "StreamAllResources", "ListTextures")
                .exec("SaveConfig saved.ini", "Stat Cache", "ClearCache", "Stat Cache", "DumpTexture wall a.png")
                .run();

        List<JsonNode> lists = run.answers("ListTextures");
        assertThat(Transcript.texture(lists.get(0), "wall").get("format").asText())
                .isEqualTo("BC1");
        assertThat(Transcript.texture(lists.get(1), "wall").get("residentBytes").asLong())
                .isEqualTo(4 * (4096 + 1024 + 256 + 64 + 16 + 4 + 1));
        assertThat(folder.resolve("saved.ini")).content().contains("Compression=none");
        assertThat(run.answers("Stat Cache"))
                .map(answer -> answer.get("entries").asInt())
                .containsExactly(2, 0);
        assertThat(run.answer("DumpTexture").get("error").asText()).contains("--device offscreen");
    }

    @Test
    void clearCacheDeletesOnlyCookedTexturesAndComesBeforeCooking() throws Exception {
        Path wall = TestImages.png(folder.resolve("wall.png"), 64, 64, (x, y) -> RED);
        Path floor = TestImages.png(folder.resolve("floor.png"), 64, 64, (x, y) -> GREEN);
        AppRun.in(folder).args(wall, "--cook").succeed();
        AppRun.in(folder).args(floor, "--cook").succeed();
        Path notes = Files.writeString(folder.resolve("cache/notes.txt"), "mine");

        Transcript refused = AppRun.in(folder).args(wall, "--clear-cache").run();
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.out() + refused.err()).contains("add --cook");
        assertThat(cacheEntries()).isEqualTo(2);

        Transcript cooked =
                AppRun.in(folder).args(wall, "--clear-cache", "--cook").succeed();
        assertThat(cooked.out() + cooked.err()).contains("Deleted 2 cooked textures");
        assertThat(cacheEntries()).isEqualTo(1);

        AppRun.in(folder).args("--clear-cache").succeed();
        assertThat(cacheEntries()).isZero();
        assertThat(notes).hasContent("mine");
    }

    private long cacheEntries() throws Exception {
        try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
            return files.filter(file -> file.toString().endsWith(".mips")).count();
        }
    }

    @Test
    void aBrokenImageIsMagentaChecksAndOneMessageWhileTheOthersShow() throws Exception {
        Path gallery = Files.createDirectory(folder.resolve("gallery"));
        Files.writeString(gallery.resolve("a.ktx2"), "<html>");
        TestImages.png(gallery.resolve("b.png"), 4, 4, (x, y) -> GREEN);
        Transcript run = AppRun.offscreen(folder, gallery, 96, 54)
                .exec("Wait 5", "Screenshot view.png")
                .succeed();

        assertThat(run.err()).containsOnlyOnce("a.ktx2").contains("not an image", "placeholder");
        assertThat(picture("view.png").getRGB(0, 0, 96, 54, null, 0, 96)).contains(GREEN, 0xFFFF00FF);
    }

    @Test
    void aFolderOfImagesCanBeSpawned() throws Exception {
        Path gallery = Files.createDirectory(folder.resolve("gallery"));
        TestImages.png(gallery.resolve("a.png"), 4, 4, (x, y) -> RED);
        TestImages.png(gallery.resolve("b.png"), 4, 4, (x, y) -> GREEN);
        Transcript run =
                simulated(wall()).exec("Spawn g gallery 0 0 1", "ListTextures").succeed();

        assertThat(run.answer("ListTextures").get("textures"))
                .map(texture -> texture.get("name").asText())
                .containsExactlyInAnyOrder("brick", "a", "b");
    }

    @Test
    void cookFailsWhenItCannotFillTheCache() throws Exception {
        Path image = TestImages.png(folder.resolve("wall.png"), 4, 4, (x, y) -> RED);
        Transcript run =
                AppRun.in(folder).args(image, "--cook", "--cache", image).run();

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("cannot be written", "could not fill the cache");
    }

    /** Orientation 6 is a quarter turn clockwise, which takes the stored left to the top. */
    @Test
    void aPhotoIsShownUpright() throws Exception {
        byte[] jpeg = TestImages.jpegBytes(64, 32, (x, y) -> x < 32 && y >= 16 ? WHITE : 0);
        byte[] exif =
                HexFormat.of().parseHex("FFE100224578696600004D4D002A00000008000101120003000000010006000000000000");
        Path photo = Files.write(
                folder.resolve("photo.jpg"),
                ByteBuffer.allocate(jpeg.length + exif.length)
                        .put(jpeg, 0, 2)
                        .put(exif)
                        .put(jpeg, 2, jpeg.length - 2)
                        .array());
        AppRun.offscreen(folder, photo, 64, 64)
                .exec("Camera 0 0 1.732 0 0 0", "StreamAllResources", "Screenshot view.png")
                .succeed();

        BufferedImage view = picture("view.png");
        assertThat(view.getRGB(24, 4) & 0xFF).isGreaterThan(240);
        assertThat(List.of(view.getRGB(40, 4), view.getRGB(24, 60))).allMatch(rgb -> (rgb & 0xFF) < 16);
    }
}
