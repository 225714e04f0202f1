package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ReloadConfig after an image's file has changed. The wall is 4 away, where it needs 256 texels. */
class ReopeningTest {
    @TempDir
    Path folder;

    private Game game;
    private StreamedTexture brick;
    private Path file;

    @BeforeEach
    void open() {
        game = new Game(folder);
        brick = game.placed("brick", 4);
        file = folder.resolve("brick.dds");
        game.settle();
    }

    @AfterEach
    void close() {
        game.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTouchedFileStreamsOn(boolean aReadHasFailed) throws IOException {
        touch();
        game.mipscope.setView(Game.viewFrom(3));
        if (aReadHasFailed) {
            assertThat(game.settle()).isEqualTo(StreamResult.ALL_THAT_FITS);
        }

        assertThat(game.type("ReloadConfig")).contains("Opened 1 texture afresh.");
        assertThat(brick.residentMips()).as("no frame shows a placeholder").isGreaterThanOrEqualTo(7);
        assertThat(game.settle()).isEqualTo(StreamResult.ALL_LOADED);
        assertThat(brick.residentMips()).isEqualTo(11);
        assertThat(game.type("ReloadConfig")).doesNotContain("afresh");
    }

    @Test
    void aFileOfAnotherSizeAndFormatTakesTheOldOnesPlace() throws IOException {
        TestImages.dds(file, TextureFormat.RGBA8, 512, 512, new int[10]);
        touch();
        game.type("ReloadConfig");
        game.settle();

        assertThat(game.type("ListTextures")).contains("brick World RGBA8 512x512 256x256 256x256");
    }

    @Test
    void aFileThatIsGoneLeavesTheMipsAsTheyAre() throws IOException {
        Files.delete(file);

        assertThat(game.type("ReloadConfig")).contains("brick.dds", "stays as it is");
        assertThat(brick.residentMips()).isEqualTo(9);
    }

    @Test
    void aFileThatWasMissingIsOpenedAndOnlyThePeaksRememberIt() {
        StreamedTexture oak = game.load(TextureRequest.ofFile("oak", TextureKind.COLOR, folder.resolve("oak.dds")));
        game.mipscope.addObject("door", Game.at(2, oak));
        game.settle();
        game.request("oak");
        game.type("ReloadConfig");

        assertThat(game.settle()).isEqualTo(StreamResult.ALL_LOADED);
        assertThat(oak.residentMips()).isEqualTo(10);
        assertThat(game.type("Expect overBudgetBytes == 0")).contains("Holds");
        assertThat(game.type("Expect peakOverBudgetBytes == 0")).contains("leaves out oak");
        assertThat(game.type("ResetStats; Expect peakOverBudgetBytes == 0")).contains("Holds");
    }

    private void touch() throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
}
