package dev.mipscope.texture;

import static dev.mipscope.api.TextureKind.BLENDED_COLOR;
import static dev.mipscope.api.TextureKind.COLOR;
import static dev.mipscope.api.TextureKind.MASKED_COLOR;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.testing.TestImages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;

/** What cooking encodes, as OpenGL decodes it. */
class CookedBlocksTest extends CookFixture {
    private static final int WIDTH = 94;
    private static final int HEIGHT = 50;

    /** A block of each format with one colour in its first row and another in the rest, or of one colour for BC6H. */
    private static final String STRIPES = """
            BC1, 00F8 1F00 00555555
            BC1_RGB, 0000 00F8 55FFFFFF
            BC2, FFFF888888888888 00F8 1F00 00555555
            BC3, FF80 009024499224 00F8 1F00 00555555
            BC4, C040 009024499224
            BC4_SIGNED, 40C0 009024499224
            BC5, C060 009024499224 9070 009024499224
            BC5_SIGNED, 40E0 009024499224 10F0 009024499224
            BC6H, E33D0000000000000000000000000000
            BC6H_SIGNED, 23630000000000000000000000000000
            BC7, C03F000000FCFFC0 0100FFFFFFFFFFFF
            """;

    private final GlTestDevice device = new GlTestDevice();

    CookedBlocksTest() throws Exception {}

    @AfterEach
    void closeDevice() throws Exception {
        device.close();
    }

    /** Waves that differ in each channel, crossed by hard edges. */
    private static int waves(int x, int y) {
        int red = (int) (128 + 100 * Math.sin(x / 9.0 + y / 17.0));
        int green = (int) (128 + 100 * Math.sin(x / 13.0 - y / 8.0));
        return 0xFF000000 | red << 16 | green << 8 | ((x + 2 * y) / 23 % 2 == 0 ? 30 : 220);
    }

    private MipChainSource cook(IntBinaryOperator argbAt, TextureKind kind) throws IOException {
        return ready(TestImages.pngBytes(WIDTH, HEIGHT, argbAt), kind).source();
    }

    private static double psnrDb(MipChainSource source, IntBinaryOperator argbAt) throws IOException {
        float[] texels = DriverDecoder.decode(source, 0);
        double squares = 0;
        for (int at = 0; at < 3 * WIDTH * HEIGHT; at++) {
            int texel = at / 3;
            int wanted = BlockDecoder.channel(argbAt.applyAsInt(texel % WIDTH, texel / WIDTH), 2 - at % 3);
            squares += Math.pow(texels[4 * texel + at % 3] - wanted / 255.0, 2);
        }
        return -10 * Math.log10(squares / (3 * WIDTH * HEIGHT));
    }

    @Test
    void bc7HasUnderHalfTheErrorOfBc1AndEachKnowsItsOwn() throws Exception {
        MipChainSource coarse = cook(CookedBlocksTest::waves, COLOR);
        set("Compression=bc7");
        MipChainSource fine = cook(CookedBlocksTest::waves, COLOR);

        assertThat(fine.chain()).isEqualTo(MipChain.full(TextureFormat.BC7, WIDTH, HEIGHT));
        assertThat(psnrDb(fine, CookedBlocksTest::waves)).isGreaterThan(psnrDb(coarse, CookedBlocksTest::waves) + 6);
        for (MipChainSource source : new MipChainSource[] {coarse, fine}) {
            assertThat(source.compressionError().orElseThrow().psnrDb())
                    .isCloseTo(psnrDb(source, CookedBlocksTest::waves), within(0.2));
        }
        float[] texels = DriverDecoder.decode(fine, 0);
        assertThat(IntStream.range(0, WIDTH * HEIGHT).mapToDouble(texel -> texels[4 * texel + 3]))
                .containsOnly(1.0);
    }

    @ParameterizedTest
    @CsvSource({"COLOR, BC7", "BLENDED_COLOR, BC7", "DATA, BC7", "NORMAL, BC5", "SCALAR, BC4"})
    void bc7LeavesNormalsAndSingleChannelsInTheirOwnFormats(TextureKind kind, TextureFormat format) throws Exception {
        set("Compression=bc7");
        assertThat(cook((x, y) -> 0x808080FF, kind).chain().format()).isEqualTo(format);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 77, 128, 254, 255})
    void bc7MovesNoTexelAcrossTheCutoff(int cutoff) throws Exception {
        set("Compression=bc7");
        int[] argb = new Random(cutoff).ints(WIDTH * HEIGHT).toArray();
        byte[] png = TestImages.pngBytes(WIDTH, HEIGHT, (x, y) -> argb[y * WIDTH + x]);
        float[] texels = DriverDecoder.decode(
                ready(request(new ImageSource.Bytes(png, Path.of("a")), MASKED_COLOR, cutoff / 255f))
                        .source(),
                0);

        assertThat(IntStream.range(0, argb.length)
                        .filter(texel ->
                                Math.round(255 * texels[4 * texel + 3]) >= cutoff != argb[texel] >>> 24 >= cutoff))
                .isEmpty();
    }

    /** The light doubles every 8 texels, from 1/64 to 32, and its hue changes down the image. */
    @Test
    void anHdrTakesAnEighthInBc6hAndKeepsItsRange() throws Exception {
        StringBuilder rows = new StringBuilder();
        float[] wanted = new float[4 * WIDTH * HEIGHT];
        for (int texel = 0; texel < WIDTH * HEIGHT; texel++) {
            int x = texel % WIDTH;
            int y = texel / WIDTH;
            double[] shares = {1, 0.4 + y / 100.0, 0.5};
            for (int channel = 0; channel < 3; channel++) {
                int mantissa = (int) (128 * Math.pow(2, x % 8 / 8.0) * shares[channel]);
                rows.append("%02X".formatted(mantissa));
                wanted[4 * texel + channel] = Math.scalb((float) mantissa, x / 8 - 13);
            }
            rows.append("%02X".formatted(123 + x / 8));
        }
        MipChainSource source =
                ready(PictureFiles.hdr(WIDTH, HEIGHT, rows.toString()), COLOR).source();

        assertThat(source.chain()).isEqualTo(MipChain.full(TextureFormat.BC6H, WIDTH, HEIGHT));
        assertThat(source.isSrgb()).isFalse();
        float[] texels = DriverDecoder.decode(source, 0);
        assertThat(IntStream.range(0, wanted.length)
                        .filter(at -> at % 4 < 3)
                        .mapToDouble(at -> Math.abs(texels[at] / wanted[at] - 1))
                        .max()
                        .orElseThrow())
                .isLessThan(0.06);
    }

    private static byte[] stripes(TextureFormat format, String block, String orientation) {
        int glFormat = DriverDecoder.glFormat(format);
        return TestImages.bytesOf(KtxFiles.version1(LITTLE_ENDIAN, 0, glFormat, 16, 8, orientation, block.repeat(8)));
    }

    private static float[] stored(TextureFormat format, String block) {
        byte[] bytes = HexFormat.of().parseHex(block.replace(" ", ""));
        return DriverDecoder.decode(
                format, 4, 4, BufferUtils.createByteBuffer(bytes.length).put(0, bytes));
    }

    /** As data, the mean of a level is the plain mean of the texels. */
    @ParameterizedTest
    @CsvSource(textBlock = STRIPES)
    void aSingleLevelIsKeptAndTheRestAreMadeInItsFormat(TextureFormat format, String block) throws Exception {
        byte[] file = stripes(format, block, "S=r,T=d");
        MipChainSource source = ready(file, TextureKind.DATA).source();

        assertThat(source.chain()).isEqualTo(MipChain.full(format, 16, 8));
        assertThat(bytesOf(source))
                .startsWith(HexFormat.of().parseHex(block.repeat(8).replace(" ", "")));
        assertThat(source.compressionError()).isEmpty();
        float[] own = stored(format, block);
        for (int level = 2; level < 5; level++) {
            float[] made = DriverDecoder.decode(source, level);
            for (int channel = 0; channel < 4; channel++) {
                assertThat(made[channel])
                        .as("level %d, channel %d", level, channel)
                        .isCloseTo((own[channel] + 3 * own[16 + channel]) / 4, within(0.03f));
            }
        }
        assertThat(ready(file, TextureKind.DATA).freshlyCooked())
                .as("a copy of the file is cooked again")
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(textBlock = STRIPES)
    void blocksThatRunUpwardsAreTurnedOverInEveryFormat(TextureFormat format, String block) throws Exception {
        boolean isNormal = format == TextureFormat.BC5 || format == TextureFormat.BC5_SIGNED;
        boolean isScalar = format == TextureFormat.BC4 || format == TextureFormat.BC4_SIGNED;
        var ready = ready(
                stripes(format, block, "S=r,T=u"),
                isNormal ? TextureKind.NORMAL : isScalar ? TextureKind.SCALAR : BLENDED_COLOR);

        assertThat(ready.warnings()).isEmpty();
        float[] own = stored(format, block);
        float[] turned = DriverDecoder.decode(ready.source(), 0);
        boolean isNowUnsigned =
                format.isSigned() && !ready.source().chain().format().isSigned();
        for (int y = 0; y < 8; y++) {
            for (int channel = 0; channel < (isScalar ? 1 : isNormal ? 2 : 4); channel++) {
                float wanted = own[16 * ((7 - y) % 4) + channel];
                assertThat(turned[64 * y + channel])
                        .as("row %d, channel %d", y, channel)
                        .isCloseTo(isNowUnsigned ? (wanted + 1) / 2 : wanted, within(0.02f));
            }
        }
    }

    /** The block is mode 6, with 64, 32 and 0 under an alpha of 128. */
    @Test
    void premultipliedBc7IsDividedByItsAlphaAndStaysBc7() throws Exception {
        ByteBuffer dds = DdsTest.dx10(98).putInt(144, 2).put(148, HexFormat.of().parseHex("4010000200008000"));
        assertThat(stored(TextureFormat.BC7, "40100002000080000000000000000000"))
                .startsWith(new float[] {64 / 255f, 32 / 255f, 0, 128 / 255f}, within(1e-3f));
        MipChainSource source = ready(TestImages.bytesOf(dds), BLENDED_COLOR).source();

        assertThat(source.chain().format()).isEqualTo(TextureFormat.BC7);
        assertThat(DriverDecoder.decode(source, 0)).startsWith(new float[] {0.5f, 0.25f, 0, 0.5f}, within(0.01f));
    }

    /** The left half of each block is a hole, so that the first level made has holes too. */
    @Test
    void madeLevelsOfBc1KeepItsHoles() throws Exception {
        MipChainSource source = ready(stripes(TextureFormat.BC1, "00F8 00F8 0F0F0F0F", "S=r,T=d"), MASKED_COLOR)
                .source();
        assertThat(DriverDecoder.decode(source, 1)).startsWith(0, 0, 0, 0, 1, 0, 0, 1);
    }

    @Test
    void bc4AsAColourGetsAFormatThatAHostCanSampleAsSrgb() throws Exception {
        MipChainSource source = ready(stripes(TextureFormat.BC4, "8080 000000000000", "S=r,T=d"), COLOR)
                .source();

        assertThat(source.isSrgb() && source.chain().format().hasSrgbForm()).isTrue();
        assertThat(DriverDecoder.decode(source, 0))
                .startsWith(new float[] {128 / 255f, 128 / 255f, 128 / 255f, 1}, within(0.01f));
    }

    @ParameterizedTest
    @CsvSource({"256, 1, RGBA8", "1, 256, RGBA8", "16, 16, RGBA8", "64, 64, RGBA8", "128, 128, BC1"})
    void aSmallImageThatCompressionWouldRuinIsLeftExact(int width, int height, TextureFormat format) throws Exception {
        int[] argb = new Random(width)
                .ints((long) width * height)
                .map(rgb -> rgb | 0xFF000000)
                .toArray();
        MipChainSource source = ready(TestImages.pngBytes(width, height, (x, y) -> argb[y * width + x]), COLOR)
                .source();

        assertThat(source.chain().format()).isEqualTo(format);
        assertThat(Arrays.equals(BlockDecoder.decode(source, 0), argb)).isEqualTo(format == TextureFormat.RGBA8);
    }
}
