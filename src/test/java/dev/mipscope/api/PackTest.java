package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.base.WholeFiles;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opengl.GL33C;

/** A build script writes a pack, and a game that has only the pack opens it. */
class PackTest {
    private static final String INDEX = "mipscope-pack.json";

    @TempDir
    Path folder;

    private final List<String> said = new ArrayList<>();

    @Test
    void aGameWithOnlyThePackGetsTheTexelsThatItsSourcesGave() throws Exception {
        Path image = TestImages.png(
                made("assets").resolve("wall.png"), 512, 256, (x, y) -> y < 128 ? 0xffff0000 : 0xff0000ff);
        Path pack = pack("pack", color("wall", image), color("wall", image).flipped());
        WholeFiles.deleteTree(folder.resolve("assets"));
        WholeFiles.deleteTree(folder.resolve("build-cache"));

        Path installed = folder.resolve("installed/data/wall.png");
        TextureRequest unread = TextureRequest.ofStream(
                "wall",
                TextureKind.COLOR,
                () -> {
                    throw new AssertionError("the source was opened");
                },
                installed);
        try (GlHost host = new GlHost(folder);
                Mipscope game = game().pack(pack).open()) {
            List<StreamedTexture> walls = game.loadTextures(
                    List.of(color("wall", installed), unread.flipped().withSrgb(false)));
            streamEverything(game);

            assertThat(said).noneMatch(line -> line.contains("Warning"));
            assertThat(walls.stream().map(PackTest::firstTexel)).containsExactly(0xffff0000, 0xff0000ff);
            // These are GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT and GL_COMPRESSED_RGBA_S3TC_DXT1_EXT.
            assertThat(walls.stream().map(wall -> level0(wall, GL33C.GL_TEXTURE_INTERNAL_FORMAT)))
                    .containsExactly(0x8C4D, 0x83F1);
            assertThat(level0(walls.get(0), GL33C.GL_TEXTURE_WIDTH)).isEqualTo(512);
            assertThat(game.isPacked("wall")).isTrue();
            assertThat(game.isPacked("floor")).isFalse();
        }
        assertThat(folder.resolve("game-cache")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPackStreamsFromAZipAFileSystemAndTheClassPath(boolean isStored) throws Exception {
        TextureRequest wall = color("wall", image("assets/wall.png", 1024));
        Path pack = pack("pack", wall);
        Files.delete(wall.file());
        Path jar = folder.resolve("game.jar");
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", true, "noCompression", isStored))) {
            Path inside = Files.createDirectories(zip.getPath("data/textures"));
            for (String file : files(pack)) {
                Files.copy(pack.resolve(file), inside.resolve(file));
            }
        }

        assertThat(widths(game().pack(jar), wall)).containsExactly(1024);
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            assertThat(widths(game().pack(zip.getPath("data/textures")), wall)).containsExactly(1024);
        }
        ClassLoader earlier = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, earlier)) {
            Thread.currentThread().setContextClassLoader(loader);
            assertThat(widths(game().packResource("/data/textures/"), wall)).containsExactly(1024);
        } finally {
            Thread.currentThread().setContextClassLoader(earlier);
        }
        assertThat(said).noneMatch(line -> line.contains("Warning"));
    }

    @Test
    void imagesOfOneNameAreToldApartByTheirFoldersAndAnUnpackedOneIsNotMistaken() throws Exception {
        TextureRequest car = color("diffuse", image("assets/car/diffuse.png", 128));
        TextureRequest house = color("diffuse", image("assets/house/diffuse.png", 256));
        TextureRequest boat = color("diffuse", image("assets/boat/diffuse.png", 512));
        Path both = pack("both", car, house);
        Path carOnly = pack("car", car);
        Path houseOnly = pack("house", house);
        Files.delete(car.file());
        Files.delete(house.file());

        assertThat(widths(game().pack(carOnly).pack(houseOnly), car, house)).containsExactly(128, 256);
        assertThat(widths(game().pack(both), car, house, boat)).containsExactly(128, 256, 512);
        assertThat(said)
                .filteredOn(line -> line.contains("Its source is used"))
                .singleElement()
                .asString()
                .contains("boat", "assets/car/diffuse.png");
    }

    @Test
    void aPackedPaletteIsWholeWithoutBeingAskedFor() throws Exception {
        int[] colors = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffff00};
        TextureRequest palette = color(
                "palette", TestImages.png(made("assets").resolve("palette.png"), 256, 256, (x, y) -> colors[x % 4]));
        Path pack = pack("pack", palette);
        Files.delete(palette.file());

        try (Mipscope game = game().pack(pack).openSimulated()) {
            StreamedTexture texture = game.loadTextures(List.of(palette)).get(0);
            game.update();
            game.streamAll(Duration.ofMinutes(1));

            assertThat(texture.residentMips()).isEqualTo(9);
        }
    }

    @Test
    void aLaterPackPatchesAnEarlierOne() throws Exception {
        TextureRequest wall = color("wall", image("assets/walls/wall.png", 128));
        TextureRequest floor = color("floor", image("assets/floor.png", 256));
        Path base = pack("base", wall, floor);
        image("assets/walls/wall.png", 512);
        Path patch = pack("patch", wall);
        WholeFiles.deleteTree(folder.resolve("assets"));

        assertThat(widths(game().pack(base).pack(patch), wall, floor)).containsExactly(512, 256);
    }

    @Test
    void aRequestForAnotherUseIsToldWhatWasPacked() throws Exception {
        Path image = image("assets/leaf.png", 128);
        Path pack = pack("pack", TextureRequest.ofFile("leaf", TextureKind.MASKED_COLOR, image));
        Files.delete(image);

        assertThatThrownBy(() -> widths(
                        game().pack(pack),
                        TextureRequest.ofFile("leaf", TextureKind.MASKED_COLOR, image)
                                .withAlphaCutoff(0.2f)
                                .asRequired()))
                .hasMessageContaining(
                        "is packed as masked_color128 from assets/leaf.png, but is wanted as masked_color51");
        assertThatThrownBy(() -> widths(game().pack(pack), color("bark", image).asRequired()))
                .hasMessageContaining("No pack has a texture named bark.");
    }

    @Test
    void aPackedTextureKeepsItsCompressionAndSaysSo() throws Exception {
        TextureRequest wall = color("wall", image("assets/wall.png", 128));
        Path pack = pack("pack", wall);

        assertThat(widths(game().pack(pack).set("Compression", "none"), wall)).containsExactly(128);
        assertThat(String.join(" ", said)).contains("do not follow Compression=none");
    }

    @Test
    void everyOpenHandleIsPackedAndEqualTexelsShareAFile() throws Exception {
        Path image = image("assets/wall.png", 128);
        try (Mipscope build = build()) {
            build.loadTextures(List.of(color("first", image), color("second", image), color("closed", image)))
                    .get(2)
                    .close();
            build.writePack(folder.resolve("pack"));
        }

        assertThat(files(folder.resolve("pack"))).hasSize(2);
        try (Mipscope game = game().pack(folder.resolve("pack")).openSimulated()) {
            assertThat(Stream.of("first", "second", "closed").map(game::isPacked))
                    .containsExactly(true, true, false);
        }
    }

    @Test
    void packingAgainDeletesOnlyWhatTheEarlierPackAloneHad() throws Exception {
        TextureRequest wall = color("wall", image("assets/wall.png", 128));
        TextureRequest floor = color("floor", image("assets/floor.png", 256));
        Path pack = pack("pack", wall, floor);
        String index = Files.readString(pack.resolve(INDEX));
        Files.writeString(pack.resolve("mine-0123456789abcdef.ktx2"), "mine");

        pack("pack", floor, wall);
        assertThat(pack.resolve(INDEX)).hasContent(index);
        assertThat(index).doesNotContain(folder.getFileName().toString());
        pack("pack", wall);
        assertThat(files(pack)).map(name -> name.split("-", -1)[0]).containsExactly("mine", "mipscope", "wall");
    }

    @Test
    void aPackThatCouldNotBeWholeIsNotWritten() throws Exception {
        TextureRequest wall = color("wall", image("assets/wall.png", 128));
        Path pack = pack("pack", wall);
        List<String> before = files(pack);
        Path origin = folder.resolve("model.gltf");

        assertThatThrownBy(() -> pack("pack", color("lost", folder.resolve("lost.png"))))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("lost.png");
        assertThatThrownBy(() -> pack(
                        "pack",
                        TextureRequest.ofBytes(
                                "twin", TextureKind.COLOR, TestImages.pngBytes(8, 8, (x, y) -> 0xffff0000), origin),
                        TextureRequest.ofBytes(
                                "twin", TextureKind.COLOR, TestImages.pngBytes(8, 8, (x, y) -> 0xff00ff00), origin)))
                .hasMessageContaining("both named twin");
        assertThat(files(pack)).isEqualTo(before);

        Files.writeString(pack.resolve(INDEX), "{\"notes\": 1}");
        assertThatThrownBy(() -> pack("pack", wall)).hasMessageContaining("not the index of a pack");
        assertThat(pack.resolve(INDEX)).hasContent("{\"notes\": 1}");
    }

    @Test
    void aBadPackFailsTheOpeningWithItsCause() throws Exception {
        Path image = image("assets/wall.png", 128);
        Path pack = pack("pack", color("wall", image));
        String index = Files.readString(pack.resolve(INDEX));

        assertRefused(folder.resolve("nowhere"), "there is no such pack");
        assertRefused(folder.resolve("assets"), INDEX + ": there is no such file");
        assertRefused(image, "it is not a folder, a zip or a jar");
        Files.writeString(pack.resolve(INDEX), index.replaceFirst(": 1,", ": 2,"));
        assertRefused(pack, "of version 2, and this Mipscope reads version 1");
        Files.writeString(pack.resolve(INDEX), index.replace("\"wall-", "\"../wall-"));
        assertRefused(pack, "texture 1 has no valid file");
        Files.writeString(pack.resolve(INDEX), index.substring(0, index.lastIndexOf(']')));
        assertRefused(pack, "it is not valid JSON");
        Files.writeString(pack.resolve(INDEX), "\ufeff" + index.replace("\n", "\r\n"));
        assertThat(widths(game().pack(pack), color("wall", image))).containsExactly(128);
    }

    @Test
    void aDamagedFileFailsOnlyItsTextureAndIsNamed() throws Exception {
        TextureRequest wall = color("wall", image("assets/wall.png", 512));
        Path pack = pack("pack", wall);
        Path file = pack.resolve(files(pack).get(1));
        byte[] whole = Files.readAllBytes(file);

        Files.write(file, Arrays.copyOf(whole, whole.length - 1));
        widths(game().pack(pack), wall);
        assertThat(said).anyMatch(line -> line.contains(file + ": the file is cut short"));
        Files.writeString(file, "version https://git-lfs.github.com/spec/v1\n".repeat(3));
        assertThatThrownBy(() -> widths(game().pack(pack), wall.asRequired()))
                .hasMessageContaining(file + ": it is not a KTX 2");
    }

    @Test
    void theProgramPacksAScene() throws Exception {
        Path image = image("assets/wall.png", 256);
        Path pack = folder.resolve("out/pack");

        assertThat(AppRun.in(folder).args(image, "--pack", pack).succeed().err())
                .contains("Packed 1 texture");
        assertThat(AppRun.in(folder)
                        .args(image, "--pack", pack)
                        .exec("Quit")
                        .run()
                        .exitCode())
                .isEqualTo(2);
        Files.delete(image);
        assertThat(widths(
                        game().pack(pack),
                        TextureRequest.ofFile("wall", TextureKind.BLENDED_COLOR, image)
                                .asRequired()))
                .containsExactly(256);
    }

    private void assertRefused(Path pack, String cause) {
        assertThatThrownBy(() -> game().pack(pack).openSimulated())
                .isInstanceOf(MipscopeException.class)
                .hasMessageContaining(cause);
    }

    private Mipscope build() throws MipscopeException {
        return Mipscope.builder()
                .cacheFolder(folder.resolve("build-cache"))
                .output(line -> {})
                .openSimulated();
    }

    private MipscopeBuilder game() {
        return Mipscope.builder().cacheFolder(folder.resolve("game-cache")).output(said::add);
    }

    private Path pack(String name, TextureRequest... requests) throws IOException, MipscopeException {
        try (Mipscope build = build()) {
            build.loadTextures(List.of(requests));
            build.writePack(folder.resolve(name));
        }
        return folder.resolve(name);
    }

    /** Streams the textures in whole, and returns their widths. */
    private static List<Integer> widths(MipscopeBuilder builder, TextureRequest... requests) throws MipscopeException {
        try (Mipscope game = builder.openSimulated()) {
            List<StreamedTexture> textures = game.loadTextures(List.of(requests));
            streamEverything(game);
            return textures.stream().map(StreamedTexture::width).toList();
        }
    }

    private static void streamEverything(Mipscope game) {
        game.execute("ForceMipsResident * 1000");
        game.update();
        game.streamAll(Duration.ofMinutes(1));
        game.update();
    }

    private static TextureRequest color(String name, Path file) {
        return TextureRequest.ofFile(name, TextureKind.COLOR, file);
    }

    private Path made(String path) throws IOException {
        return Files.createDirectories(folder.resolve(path));
    }

    private Path image(String path, int width) throws IOException {
        made(path.substring(0, path.lastIndexOf('/')));
        return TestImages.png(folder.resolve(path), width, 128, (x, y) -> 0xff000000 | (x / 4) << 8 | y);
    }

    private static List<String> files(Path pack) throws IOException {
        try (Stream<Path> files = Files.list(pack)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private static int level0(StreamedTexture texture, int parameter) {
        GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, texture.glName());
        return GL33C.glGetTexLevelParameteri(GL33C.GL_TEXTURE_2D, 0, parameter);
    }

    private static int firstTexel(StreamedTexture texture) {
        int[] argb = new int[level0(texture, GL33C.GL_TEXTURE_WIDTH) * level0(texture, GL33C.GL_TEXTURE_HEIGHT)];
        GL33C.glGetTexImage(GL33C.GL_TEXTURE_2D, 0, GL33C.GL_BGRA, GL33C.GL_UNSIGNED_BYTE, argb);
        return argb[0];
    }
}
