package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The pool's promises, checked by asking OpenGL what storage exists and what is in it. */
class GlStorageTest {
    private static final long MB = 1 << 20;
    private static final int DDS_HEADER_BYTES = 128;
    private static final Duration AMPLE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    @ParameterizedTest(name = "MemoryMargin={0}")
    @ValueSource(strings = {"0", "0.75"})
    void throughAFlightTheStorageThatExistsNeverPassesThePool(String marginMb) throws Exception {
        try (GlEngine gl = new GlEngine(folder, "PoolSize=3", "MemoryMargin=" + marginMb, "MaxAnisotropy=0")) {
            LongSummaryStatistics storage = new LongSummaryStatistics();
            gl.afterAllocation = () -> storage.accept(gl.storageBytes());
            List<StreamedTexture> textures = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                // In turn 0.67, 2.67 and 1.33 MB, so that the largest nearly fills the pool alone.
                Path file = i % 3 == 2
                        ? noise("t" + i, TextureFormat.RGBA8, 512, 512)
                        : noise("t" + i, TextureFormat.BC1, 1024 << i % 3, 1024 << i % 3);
                textures.add(Squares.load(gl.mipscope, "t" + i, file));
                gl.mipscope.addObject("square" + i, Squares.uses(textures.get(i), 2 * i));
            }

            int grown = 0;
            int shrunk = 0;
            for (int frame = 0; frame < 600; frame++) {
                int[] before = residentMips(textures);
                gl.mipscope.setView(Squares.view(22 - Math.abs(frame - 300) * 22 / 300f, 0.2f));
                textures.forEach(StreamedTexture::markDrawn);
                gl.mipscope.update();
                storage.accept(gl.storageBytes());
                for (int i = 0; i < before.length; i++) {
                    grown += textures.get(i).residentMips() > before[i] ? 1 : 0;
                    shrunk += textures.get(i).residentMips() < before[i] ? 1 : 0;
                }
            }
            gl.mipscope.setView(Squares.view(8, 0.2f));
            StreamResult result = gl.mipscope.streamAll(AMPLE);

            assertThat(storage.getMax()).isBetween(2 * MB, 3 * MB);
            assertThat(grown).isGreaterThan(30);
            assertThat(shrunk).isGreaterThan(30);
            assertThat(result).isEqualTo(StreamResult.ALL_THAT_FITS);
            assertThat(textures.get(4).residentMips()).as("the nearest texture").isGreaterThanOrEqualTo(11);

            gl.afterAllocation = () -> {
                throw new AssertionError("an allocation after streaming had settled");
            };
            for (int frame = 0; frame < 120; frame++) {
                textures.forEach(StreamedTexture::markDrawn);
                gl.mipscope.update();
            }
            assertThat(gl.storageBytes())
                    .isEqualTo(gl.engine.streamer().status().stats().poolUsedBytes());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BC1, 257, 3, 9, 1040",
        "BC1, 2045, 2045, 11, 2796208",
        "BC1, 2, 2, 2, 16",
        "BC1, 1, 1, 1, 8",
        "RGBA8, 257, 3, 9, 4104",
        "RGBA8, 1, 1, 1, 4"
    })
    void oddSizesStreamInWholeAndOutAgain(TextureFormat format, int width, int height, int mips, int sizeBytes)
            throws Exception {
        Path file = noise("odd", format, width, height);
        try (GlEngine gl = new GlEngine(folder, "MinTextureResidentMipCount=1")) {
            StreamedTexture texture = Squares.load(gl.mipscope, "odd", file);
            gl.mipscope.addObject("square", Squares.uses(texture, 0));

            for (float distance : new float[] {10_000, 40, 3, 0.01f}) {
                gl.mipscope.setView(Squares.view(0, distance));
                assertThat(gl.mipscope.streamAll(AMPLE)).isEqualTo(StreamResult.ALL_LOADED);
                assertHoldsTheEndOf(file, gl.largestTexture());
            }
            assertThat(texture.residentMips()).isEqualTo(mips);
            assertThat(gl.largestTexture()).hasSize(sizeBytes);

            gl.mipscope.execute("Set GlobalLODBias 1");
            gl.mipscope.update();
            gl.mipscope.streamAll(AMPLE);
            assertThat(texture.residentMips()).isEqualTo(Math.max(1, mips - 1));
            assertHoldsTheEndOf(file, gl.largestTexture());
        }
    }

    @Test
    void aTextureGrownInSlicesAndShrunkAgainHoldsExactlyItsSource() throws Exception {
        Path file = noise("large", TextureFormat.BC1, 2048, 2048);
        try (GlEngine gl = new GlEngine(folder, "MaxUploadPerFrame=0.25")) {
            StreamedTexture texture = Squares.load(gl.mipscope, "large", file);
            gl.mipscope.addObject("square", Squares.uses(texture, 0));
            gl.mipscope.setView(Squares.view(0, 0.1f));

            int frames = 0;
            while (texture.residentMips() < 12 && frames < 600) {
                gl.mipscope.update();
                frames++;
            }
            assertThat(frames).as("frames for 2.67 MB at 0.25 MB each").isBetween(11, 599);
            assertThat(gl.largestTexture()).hasSize(2_796_216);
            assertHoldsTheEndOf(file, gl.largestTexture());

            gl.mipscope.execute("Set MaxTextureMipCount 9");
            gl.mipscope.update();
            gl.mipscope.streamAll(AMPLE);
            assertThat(gl.largestTexture()).hasSize(43_704);
            assertHoldsTheEndOf(file, gl.largestTexture());

            gl.mipscope.close();
            assertThat(gl.storageBytes()).isZero();
        }
    }

    private static int[] residentMips(List<StreamedTexture> textures) {
        return textures.stream().mapToInt(StreamedTexture::residentMips).toArray();
    }

    /** The smallest mips are last in the file. */
    private static void assertHoldsTheEndOf(Path file, byte[] levels) throws IOException {
        byte[] source = Files.readAllBytes(file);
        assertThat(Arrays.mismatch(levels, Arrays.copyOfRange(source, source.length - levels.length, source.length)))
                .as("the first byte that differs")
                .isEqualTo(-1);
    }

    /** A DDS with a full chain, in which a misplaced row or level cannot go unnoticed. */
    private Path noise(String name, TextureFormat format, int width, int height) throws IOException {
        int mips = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height));
        byte[] header = TestImages.ddsBytes(format, width, height, new int[mips]);
        byte[] bytes = new byte[header.length];
        new Random(1).nextBytes(bytes);
        System.arraycopy(header, 0, bytes, 0, DDS_HEADER_BYTES);
        return Files.write(folder.resolve(name + ".dds"), bytes);
    }
}
