package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Images that a host names by a path inside a jar. */
class ArchivedImagesTest {
    private static final Duration AMPLE = Duration.ofSeconds(60);

    private final byte[] png = TestImages.pngBytes(256, 128, (x, y) -> 0xFF336699);
    private final byte[] dds = TestImages.ddsBytes(TextureFormat.BC1, 1024, 1024, new int[11]);
    private final byte[] levels = new byte[dds.length - 128];

    @TempDir
    Path folder;

    private Path jar;

    @BeforeEach
    void writeJar() throws IOException {
        new Random(1).nextBytes(levels);
        System.arraycopy(levels, 0, dds, 128, levels.length);
        jar = folder.resolve("game assets.jar");
        try (FileSystem files = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.write(files.getPath("sky.png"), png);
            Files.write(files.getPath("brick.dds"), dds);
            byte[] pack = new byte[png.length + 20];
            System.arraycopy(png, 0, pack, 10, png.length);
            Files.write(files.getPath("pack"), pack);
        }
    }

    private static TextureRequest request(FileSystem files, String name) {
        return TextureRequest.ofFile(name, TextureKind.COLOR, files.getPath(name))
                .asRequired();
    }

    @Test
    void aDdsReachesOpenGlByteForByteEvenOnceTheJarIsClosed() throws Exception {
        try (GlEngine gl = new GlEngine(folder.resolve("cache"))) {
            try (FileSystem files = FileSystems.newFileSystem(jar)) {
                gl.mipscope
                        .loadTextures(List.of(request(files, "brick.dds")))
                        .get(0)
                        .force(AMPLE, false);
            }
            assertThat(gl.mipscope.streamAll(AMPLE)).isEqualTo(StreamResult.ALL_LOADED);
            assertThat(Arrays.mismatch(gl.largestTexture(), levels)).isEqualTo(-1);
        }
    }

    @Test
    void aPngIsCookedAndCookedAgainWhenTheCacheIsCleared() throws Exception {
        try (FileSystem files = FileSystems.newFileSystem(jar);
                Game game = new Game(folder)) {
            StreamedTexture whole = game.load(request(files, "sky.png"));
            StreamedTexture part =
                    game.load(TextureRequest.ofRange("part", TextureKind.DATA, files.getPath("pack"), 10, png.length));
            game.type("ClearCache");
            List.of(whole, part).forEach(texture -> texture.force(AMPLE, false));
            game.settle();

            assertThat(List.of(whole, part))
                    .extracting(StreamedTexture::residentMips)
                    .containsExactly(9, 9);
            assertThat(game.load(request(files, "sky.png")).name()).isEqualTo(whole.name());
            assertThat(game.type("InvestigateTexture sky.png")).contains("assets.jar!/sky.png");
        }
    }

    @Test
    void aMissingEntryAndAClosedJarAreNamedWithTheJar() throws Exception {
        try (Game game = new Game(folder)) {
            TextureRequest late;
            try (FileSystem files = FileSystems.newFileSystem(jar)) {
                late = request(files, "sky.png");
                assertThatThrownBy(() -> game.load(request(files, "none.png")))
                        .hasMessageEndingWith("game assets.jar!/none.png: there is no such file.");
                assertThatThrownBy(() -> game.load(
                                TextureRequest.ofRange("part", TextureKind.DATA, files.getPath("pack"), 21, png.length)
                                        .asRequired()))
                        .hasMessageContaining("the image is truncated");
            }
            assertThatThrownBy(() -> game.load(late))
                    .hasMessageEndingWith("assets.jar!/sky.png: its file system has been closed.");
        }
    }
}
