package dev.mipscope.texture;

import static dev.mipscope.texture.BlockDecoder.channel;
import static dev.mipscope.texture.BlockDecoder.decode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.PublicData;
import dev.mipscope.texture.cook.CookOutcome;
import dev.mipscope.texture.cook.CookRequest;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublicImagesTest extends CookFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {"dds-pillow", "dds-twelvemonkeys", "png", "jpeg", "ktx1-khronos", "ktx2-khronos", "ktx2-cesium"})
    void everyImageOpensAndReads(String name) throws Exception {
        CookRequest[] requests;
        try (Stream<Path> entries = Files.list(PublicData.resolve("textures/" + name))) {
            requests = entries.filter(file -> !file.toString().contains("LICENSE"))
                    .map(file -> request(file, TextureKind.BLENDED_COLOR))
                    .toArray(CookRequest[]::new);
        }
        List<CookOutcome> outcomes = openAll(requests);
        assertThat(outcomes).isNotEmpty().allMatch(CookOutcome.Ready.class::isInstance);
        for (CookOutcome outcome : outcomes) {
            assertThat(bytesOf(((CookOutcome.Ready) outcome).source())).isNotEmpty();
        }
    }

    /** Each pair holds one picture in two encodings. The last column is the mean difference allowed, of 255. */
    @ParameterizedTest
    @CsvSource({
        "ktx1-khronos/orient-up-metadata.ktx, ktx1-khronos/orient-down-metadata.ktx, 0",
        "ktx2-khronos/orient-up-metadata-u.ktx2, ktx1-khronos/orient-down-metadata.ktx, 0",
        "ktx2-khronos/color_grid_uastc_zstd.ktx2, ktx2-khronos/color_grid_zstd.ktx2, 2",
        "ktx2-khronos/color_grid_basis.ktx2, ktx2-khronos/color_grid_zstd.ktx2, 5",
        "ktx2-khronos/rg_reference_basis.ktx2, ktx2-khronos/rg_reference_u.ktx2, 3",
        "ktx2-khronos/rg_reference_uastc.ktx2, ktx2-khronos/rg_reference_u.ktx2, 3",
        "ktx2-khronos/luminance_alpha_reference_uastc.ktx2, ktx2-khronos/luminance_alpha_reference_u.ktx2, 6",
        "ktx2-khronos/astc_ldr_6x6_arraytex_7.ktx2, ktx2-khronos/arraytex_7_mipmap_reference_u.ktx2, 1",
        "ktx2-cesium/kota-mipmaps.ktx2, ktx2-cesium/kota.jpg, 5"
    })
    void twoEncodingsOfOnePictureAgree(String first, String second, double allowed) throws Exception {
        set("Compression=none");
        int[] one = decode(open(PublicData.resolve("textures/" + first), TextureKind.BLENDED_COLOR), 0);
        int[] other = decode(open(PublicData.resolve("textures/" + second), TextureKind.BLENDED_COLOR), 0);
        assertThat(one).hasSameSizeAs(other);
        assertThat(IntStream.range(0, 4 * one.length)
                        .map(i -> Math.abs(channel(one[i / 4], i % 4) - channel(other[i / 4], i % 4)))
                        .average()
                        .orElseThrow())
                .isLessThanOrEqualTo(allowed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jpeg/hopper.jpg",
                "jpeg/hopper_gray.jpg",
                "jpeg/flower2.jpg",
                "png/basi2c08.png",
                "png/basn0g08.png"
            })
    void aCookedPictureIsCloseToWhatTheJdkDecodes(String name) throws Exception {
        Path file = PublicData.resolve("textures/" + name);
        assertThat(differences(decode(open(file, TextureKind.COLOR), 0), file).getAverage())
                .isLessThan(4);
    }

    /** Reads the raster, because {@code getRGB} would put grey through a colour conversion. */
    private static IntSummaryStatistics differences(int[] texels, Path reference) throws IOException {
        BufferedImage image = ImageIO.read(reference.toFile());
        Raster raster = image.getRaster();
        int bands = raster.getNumBands();
        assertThat(texels).hasSize(image.getWidth() * image.getHeight());
        IntSummaryStatistics differences = new IntSummaryStatistics();
        int[] samples = new int[4];
        for (int index = 0; index < texels.length; index++) {
            raster.getPixel(index % image.getWidth(), index / image.getWidth(), samples);
            for (int band = 0; band < 3; band++) {
                differences.accept(Math.abs(channel(texels[index], 2 - band) - samples[bands < 3 ? 0 : band]));
            }
            differences.accept(Math.abs(channel(texels[index], 3) - (bands % 2 == 0 ? samples[bands - 1] : 255)));
        }
        return differences;
    }
}
