package dev.mipscope.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.base.FileGuard;
import dev.mipscope.base.WholeFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WrittenFilesTest {
    @TempDir
    Path folder;

    @Test
    void aScreenshotIsOpaqueWithItsTopRowFirst() throws Exception {
        Path file = folder.resolve("new/folder/shot.png");
        ByteBuffer rgba =
                ByteBuffer.wrap(new byte[] {99, 1, 2, 3, 0, 4, 5, 6, 7}).position(1);
        PngFiles.write(new FileGuard().output(file, PngFiles.KIND), 1, 2, rgba);
        BufferedImage image = ImageIO.read(file.toFile());
        assertThat(image.getColorModel().hasAlpha()).isFalse();
        assertThat(image.getRGB(0, 0, 1, 2, null, 0, 1)).containsExactly(0xFF010203, 0xFF040506);
        assertThat(rgba.position()).isEqualTo(1);
    }

    @Test
    void aFailedWriteLeavesTheEarlierFileAndNothingElse() throws Exception {
        Path file = Files.writeString(folder.resolve("a.csv"), "old");
        assertThatThrownBy(() -> WholeFiles.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessage("Cannot write " + file + ": No space left on device.");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void aFolderInTheWayIsNamed() {
        assertThatThrownBy(() -> WholeFiles.write(folder, out -> out.write(1))).hasMessageEndingWith("it is a folder.");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aNewFileHasTheUsualPermissionsAndAnOldOneKeepsItsOwnAndItsLinks() throws Exception {
        Path file = folder.resolve("a.csv");
        WholeFiles.write(file, out -> out.write('a'));
        assertThat(Files.getPosixFilePermissions(file))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("usual"))));

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);
        WholeFiles.write(link, out -> out.write('b'));
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("b");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }
}
