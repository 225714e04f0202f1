package dev.mipscope.texture;

import static dev.mipscope.texture.BlockDecoder.channel;
import static dev.mipscope.texture.BlockDecoder.decode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.TestImages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CookingTest extends CookFixture {
    private static final int BLACK = 0xFF000000;
    private static final int WHITE = 0xFFFFFFFF;
    private static final int RED = 0xFFFF0000;

    private MipChainSource cook(TextureKind kind, int width, int height, IntBinaryOperator argbAt) {
        return open(TestImages.png(folder.resolve("image.png"), width, height, argbAt), kind);
    }

    private static double coverage(MipChainSource source, int level) throws IOException {
        int[] texels = decode(source, level);
        return (double) Arrays.stream(texels)
                        .filter(texel -> channel(texel, 3) >= 128)
                        .count()
                / texels.length;
    }

    @ParameterizedTest
    @CsvSource({
        "COLOR, 100, BC1, true",
        "BLENDED_COLOR, 255, BC1, true",
        "BLENDED_COLOR, 254, BC3, true",
        "MASKED_COLOR, 255, BC1, true",
        "MASKED_COLOR, 0, BC3, true",
        "DATA, 100, BC1, false",
        "NORMAL, 255, BC5, false",
        "SCALAR, 255, BC4, false"
    })
    void theRoleAndTheAlphaChooseTheFormat(TextureKind kind, int alpha, TextureFormat format, boolean srgb) {
        MipChainSource source = cook(kind, 5, 3, (x, y) -> x == 4 && y == 2 ? alpha << 24 : WHITE);
        assertThat(source.chain()).isEqualTo(new MipChain(format, 5, 3, 3));
        assertThat(source.isSrgb()).isEqualTo(srgb);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,2", "257,3", "1,37", "45,45"})
    void aFlatColourStaysFlatAtEveryLevelOfAnySize(int width, int height) throws Exception {
        MipChainSource source = cook(TextureKind.COLOR, width, height, (x, y) -> RED);
        for (int level = 0; level < source.chain().mipCount(); level++) {
            assertThat(decode(source, level)).containsOnly(RED);
        }
    }

    @Test
    void theTopRowComesFirst() throws Exception {
        int[] texels = decode(cook(TextureKind.COLOR, 8, 8, (x, y) -> x >= 4 && y < 4 ? RED : BLACK), 0);
        assertThat(new int[] {texels[0], texels[7], texels[56], texels[63]}).containsExactly(BLACK, RED, BLACK, BLACK);
    }

    // Half of white's light is 1.055 * 0.5^(1 / 2.4) - 0.055 = 0.7354 in sRGB, which is 188 of 255.
    @ParameterizedTest
    @CsvSource({"COLOR, 188", "DATA, 128", "SCALAR, 128"})
    void colourIsAveragedAsLightAndDataAsNumbers(TextureKind kind, int expected) throws Exception {
        MipChainSource source = cook(kind, 2, 2, (x, y) -> x == y ? WHITE : BLACK);
        assertThat(channel(decode(source, 1)[0], 2)).isCloseTo(expected, within(2));
    }

    @ParameterizedTest
    @CsvSource({"PACKED_COLOR, 188", "PACKED_DATA, 128"})
    void anUnrelatedAlphaIsAveragedByItself(TextureKind kind, int expectedRed) throws Exception {
        int texel = decode(cook(kind, 2, 2, (x, y) -> x == y ? 0x20FFFFFF : 0xA0000000), 1)[0];
        assertThat(texel >>> 24).isCloseTo(0x60, within(2));
        assertThat(channel(texel, 2)).isCloseTo(expectedRed, within(2));
    }

    // Each of two texels covers two and a half of five: (0 + 0 + 50) / 2.5 and (50 + 200 + 250) / 2.5.
    @ParameterizedTest
    @CsvSource({"5,1", "1,5"})
    void anOddSideSharesItsMiddleTexel(int width, int height) throws Exception {
        int[] values = {0, 0, 100, 200, 250};
        MipChainSource source = cook(TextureKind.SCALAR, width, height, (x, y) -> BLACK | values[x + y] << 16);
        assertThat(Arrays.stream(decode(source, 1)).map(texel -> channel(texel, 2)))
                .containsExactly(20, 200);
        assertThat(channel(decode(source, 2)[0], 2)).isEqualTo(110);
    }

    // +X and +Z average to (0.707, 0, 0.707), stored as 218. Left at half length, X would be 191.
    @Test
    void averagedNormalsHaveUnitLength() throws Exception {
        int texel = decode(cook(TextureKind.NORMAL, 2, 1, (x, y) -> x == 0 ? 0xFFFF8080 : 0xFF8080FF), 1)[0];
        assertThat(channel(texel, 2)).isCloseTo(218, within(1));
        assertThat(channel(texel, 1)).isCloseTo(128, within(1));
    }

    @Test
    void aMaskKeepsItsCoverageWhereBlendingWouldLoseIt() throws Exception {
        boolean[] solid = new boolean[128 * 128];
        Random random = new Random(3);
        for (int i = 0; i < solid.length; i++) {
            solid[i] = random.nextInt(5) == 0;
        }
        IntBinaryOperator leaves = (x, y) -> solid[y * 128 + x] ? RED : 0;
        MipChainSource masked = cook(TextureKind.MASKED_COLOR, 128, 128, leaves);
        for (int level = 0; level <= 4; level++) {
            assertThat(coverage(masked, level)).as("level %d", level).isCloseTo(0.2, within(0.01));
        }
        assertThat(coverage(cook(TextureKind.BLENDED_COLOR, 128, 128, leaves), 3))
                .isZero();
    }

    @Test
    void aFenceThatAveragesToOneAlphaKeepsItsCoverage() throws Exception {
        MipChainSource source = cook(TextureKind.MASKED_COLOR, 64, 64, (x, y) -> x % 4 == 0 ? RED : 0);
        for (int level = 0; level <= 5; level++) {
            assertThat(coverage(source, level)).as("level %d", level).isEqualTo(0.25);
        }
    }

    @Test
    void transparentBlackDoesNotDarkenAnyTexel() throws Exception {
        MipChainSource source = cook(TextureKind.BLENDED_COLOR, 19, 16, (x, y) -> x < 3 && y < 5 ? RED : 0);
        for (int level = 0; level < 5; level++) {
            assertThat(Arrays.stream(decode(source, level)).map(texel -> texel | BLACK))
                    .containsOnly(RED);
        }
    }

    @Test
    void aMaskWithNoCutoffKeepsTheColourOfTransparentTexels() throws Exception {
        Path file = TestImages.png(folder.resolve("image.png"), 8, 4, (x, y) -> x < 4 ? RED : 0);
        MipChainSource source = ready(request(new ImageSource.File(file), TextureKind.MASKED_COLOR, 0))
                .source();
        assertThat(decode(source, 0)[7]).isEqualTo(BLACK);
    }

    @Test
    void theFormatIsToldByContentWhateverTheName() throws Exception {
        Path file = Files.write(folder.resolve("a photo%20#1.png"), TestImages.jpegBytes(9, 7, (x, y) -> WHITE));
        MipChainSource source = open(file, TextureKind.COLOR);
        assertThat(decode(source, 0)).hasSize(63).containsOnly(WHITE);
        assertThat(source.origin()).isEqualTo(file.toString());
    }

    @Test
    void eachFaultIsNamed() throws Exception {
        byte[] png = TestImages.pngBytes(32, 32, (x, y) -> BLACK | x * y * 999);
        byte[] jpeg = TestImages.jpegBytes(64, 64, (x, y) -> x * y * 999);
        byte[] flipped = png.clone();
        flipped[png.length / 2] ^= 1;
        assertThat(failure(new byte[0])).contains("empty");
        assertThat(failure("<html>".getBytes(StandardCharsets.US_ASCII))).contains("not an image");
        assertThat(failure("8BPS".getBytes(StandardCharsets.US_ASCII))).contains("Photoshop format is not supported");
        assertThat(failure(Arrays.copyOf(png, png.length / 2))).contains("truncated");
        assertThat(failure(Arrays.copyOf(jpeg, jpeg.length - 100))).contains("truncated");
        assertThat(failure(flipped)).contains("damaged");
        assertThat(failure(ByteBuffer.wrap(png).putInt(16, 16385).array())).contains("too large: 16385 x 32");
        assertThat(failure(request(folder.resolve("gone.png"), TextureKind.COLOR)))
                .endsWith("gone.png: there is no such file.");
        assertThat(failure(request(folder, TextureKind.COLOR))).contains("is a folder");
        assertThat(failure(request(
                        new ImageSource.Range(folder.resolve("bad.img"), 8, Long.MAX_VALUE), TextureKind.COLOR, 0)))
                .contains("bad.img (the image at byte 8)", "truncated");
    }
}
