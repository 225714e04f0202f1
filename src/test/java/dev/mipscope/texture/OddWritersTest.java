package dev.mipscope.texture;

import static dev.mipscope.api.TextureKind.BLENDED_COLOR;
import static dev.mipscope.api.TextureKind.COLOR;
import static dev.mipscope.api.TextureKind.MASKED_COLOR;
import static dev.mipscope.api.TextureKind.NORMAL;
import static dev.mipscope.texture.KtxFiles.GL_RGB;
import static dev.mipscope.texture.KtxFiles.GL_UNSIGNED_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.LevelArena;
import dev.mipscope.texture.texel.MipLevelData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headers as old and odd tools write them. */
class OddWritersTest extends CookFixture {
    private static final int RED = 0xFFFF0000;
    private static final int BLUE = 0xFF0000FF;
    private static final String DOWN = "S=r,T=d";

    @BeforeEach
    void keepUncompressed() throws Exception {
        set("Compression=none");
    }

    private int[] texels(ByteBuffer file, TextureKind kind) throws IOException {
        return BlockDecoder.decode(ready(TestImages.bytesOf(file), kind).source(), 0);
    }

    private static ByteBuffer dds(int flags, String fourCc, String data) {
        return DdsTest.withHeader(TestImages.ddsHeader(4, 4, 1))
                .putInt(80, flags)
                .put(84, fourCc.getBytes(US_ASCII))
                .put(128, HexFormat.of().parseHex(data.replace(" ", "")));
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0x1, 0", "0x40, 0", "0x41, 32", "0x44, 24"})
    void aFourCcCountsWhateverTheFlagsSay(int flags, int bits) throws Exception {
        assertThat(texels(dds(flags, "DXT1", "00F8000000000000").putInt(88, bits), COLOR))
                .containsOnly(RED);
    }

    @Test
    void masksWinOverAFourCcThatNoFlagAnnounces() throws Exception {
        ByteBuffer dds = dds(0x40, "DXT1", "FF000000".repeat(16)).putInt(88, 32);
        assertThat(texels(dds.putInt(92, 0xFF0000).putInt(96, 0xFF00).putInt(100, 0xFF), COLOR))
                .containsOnly(BLUE);
    }

    @ParameterizedTest
    @CsvSource({
        "no flags, 0, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 44332211, 0x11223344",
        "no masks, 0x40, 0, 24, 0, 0, 0, 0, 443322, 0xFF223344",
        "the FourCC flag and no code, 0x44, 0, 24, 0xFF0000, 0xFF00, 0xFF, 0, 443322, 0xFF223344",
        "15 bits, 0x40, 0, 15, 0x7C00, 0x3E0, 0x1F, 0, 007C, 0xFFFF0000",
        "grey marked as RGB, 0x40, 0, 8, 0xFF, 0, 0, 0, 80, 0xFF808080",
        "Direct3D's A8R8G8B8 as the code, 0x4, 21, 0, 0, 0, 0, 0, 44332211, 0x11223344"
    })
    void uncompressedTexelsAreFound(
            String trait,
            int flags,
            int code,
            int bits,
            long red,
            long green,
            long blue,
            long alpha,
            String texel,
            long argb)
            throws Exception {
        ByteBuffer dds = dds(flags, "", texel.repeat(16)).putInt(84, code).putInt(88, bits);
        dds.putInt(92, (int) red)
                .putInt(96, (int) green)
                .putInt(100, (int) blue)
                .putInt(104, (int) alpha);
        assertThat(texels(dds, BLENDED_COLOR)).as(trait).containsOnly((int) argb);
    }

    @Test
    void directDrawsPaddedRowsAreToldByTheLength() throws Exception {
        ByteBuffer dds =
                dds(0x40, "", "0000FFEE FF0000EE").putInt(12, 2).putInt(16, 1).putInt(88, 24);
        dds.putInt(92, 0xFF0000).putInt(96, 0xFF00).putInt(100, 0xFF);
        assertThat(texels(dds.limit(136), COLOR)).containsExactly(RED, BLUE);
    }

    @Test
    void mipsThatWereStoredAsLessThanABlockAreMadeAgain() throws Exception {
        ByteBuffer dds = dds(0x4, "DXT1", "00F8000000000000 FFFF").putInt(28, 3).limit(138);
        assertThat(BlockDecoder.decode(ready(TestImages.bytesOf(dds), COLOR).source(), 2))
                .containsOnly(RED);
    }

    /** X is 0xC0, or a step less once the normal has unit length. Green is 32 of 63, or 0x82. */
    @ParameterizedTest
    @CsvSource({
        "the flag, 0x80000004, DXT5, '', 1084",
        "no mark but a red of 1, 0x4, DXT5, '', 00FC",
        "no mark but a red of 0, 0x4, DXT5, '', 0004",
        "NVIDIA's code, 0x4, DXT5, A2D5, 1084",
        "ATI's code, 0x4, DXT5, xGxR, 1084",
        "Doom 3's FourCC, 0x4, RXGB, '', 1D04"
    })
    void aNormalsXIsTakenFromAlpha(String trait, long flags, String fourCc, String code, String color)
            throws Exception {
        ByteBuffer dds = dds((int) flags, fourCc, "C0C0000000000000" + color + color + "00000000")
                .put(88, code.getBytes(US_ASCII));
        assertThat(texels(dds, NORMAL)[0] >> 8 & 0xFFFF).as(trait).isIn(0xC082, 0xBF82);
    }

    /** Red is 16 of 31, or 0x84. */
    @ParameterizedTest
    @CsvSource({"a height in alpha, 0x4, C0C0", "the flag and no alpha, 0x80000004, FFFF"})
    void anOrdinaryNormalMapInBc3KeepsItsRed(String trait, long flags, String alpha) throws Exception {
        ByteBuffer dds = dds((int) flags, "DXT5", alpha + "000000000000 1F841F84 00000000");
        assertThat(texels(dds, NORMAL)[0] >> 8 & 0xFFFF).as(trait).isEqualTo(0x8482);
    }

    /** In YCoCg, an orange of 127 above neutral and a luma of 128 give 255, 128 and 1, less or more a green of 2. */
    @ParameterizedTest
    @CsvSource({"AEXP, 0xFF804180", "YCG1, 0xFFFD8200"})
    void gimpsEncodingsAreUndone(String tag, long argb) throws Exception {
        ByteBuffer dds = dds(0x4, "DXT5", "8080000000000000 1FFC1FFC 00000000")
                .put(32, ("GIMP-DDS    " + tag).getBytes(US_ASCII));
        assertThat(texels(dds, BLENDED_COLOR)).containsOnly((int) argb);
    }

    @Test
    void alphaThatIsDeclaredToBeNoOpacityCutsNoHoles() throws Exception {
        ByteBuffer opaque =
                DdsTest.dx10(28).putInt(144, 3).put(148, HexFormat.of().parseHex("FF000000".repeat(16)));
        assertThat(texels(opaque, BLENDED_COLOR)).containsOnly(RED);
        ByteBuffer custom =
                DdsTest.dx10(77).putInt(144, 4).put(156, HexFormat.of().parseHex("00F8"));
        assertThat(texels(custom, MASKED_COLOR)).containsOnly(RED);
        assertThat(ready(TestImages.bytesOf(custom), MASKED_COLOR).variant())
                .isNotEqualTo(ready(TestImages.bytesOf(custom), COLOR).variant());
        ByteBuffer rgb = KtxFiles.version1(LITTLE_ENDIAN, GL_UNSIGNED_BYTE, 0x1908, 1, 1, DOWN, "FF000000")
                .putInt(28, 0x8051);
        assertThat(texels(rgb, BLENDED_COLOR)).containsOnly(RED);
    }

    @Test
    void bc1WithoutAlphaIsToldInEveryContainer() throws Exception {
        byte[] second = KtxFiles.version2(KtxFiles.Packing.PLAIN, 2, 1, RED);
        for (ByteBuffer file : Arrays.asList(
                KtxFiles.version1(LITTLE_ENDIAN, 0, 0x83F0, 4, 4, DOWN, "0000FFFFFFFFFFFF"),
                KtxFiles.version1(LITTLE_ENDIAN, 0, 0x8C4C, 4, 4, DOWN, "0000FFFFFFFFFFFF"),
                ByteBuffer.wrap(second).order(LITTLE_ENDIAN).putInt(12, 131),
                DdsTest.dx10(71).putInt(144, 3))) {
            assertThat(ready(TestImages.bytesOf(file), BLENDED_COLOR)
                            .source()
                            .chain()
                            .format())
                    .isEqualTo(TextureFormat.BC1_RGB);
        }
    }

    @Test
    void aKtxWithPackedRowsOrATypeOnItsBlocksIsRead() throws Exception {
        assertThat(texels(
                        KtxFiles.version1(LITTLE_ENDIAN, GL_UNSIGNED_BYTE, GL_RGB, 1, 2, DOWN, "FF0000 0000FF"), COLOR))
                .containsExactly(RED, BLUE);
        assertThat(texels(
                        KtxFiles.version1(LITTLE_ENDIAN, 0, 0x83F1, 4, 4, DOWN, "00F8000000000000")
                                .putInt(16, GL_UNSIGNED_BYTE),
                        COLOR))
                .containsOnly(RED);
    }

    @Test
    void oneChannelIsGrey() throws Exception {
        assertThat(texels(DdsTest.dx10(61).put(148, (byte) 0x80), COLOR)[0]).isEqualTo(0xFF808080);
        assertThat(texels(KtxFiles.version1(LITTLE_ENDIAN, GL_UNSIGNED_BYTE, 0x1903, 1, 1, DOWN, "80000000"), COLOR))
                .containsOnly(0xFF808080);
    }

    /** 0x3800 is one half, and 0x3C00 is one. */
    @Test
    void oneFloatingPointChannelIsGrey() throws Exception {
        for (ByteBuffer file : List.of(
                DdsTest.dx10(41).putFloat(148, 0.5f),
                DdsTest.dx10(54).putShort(148, (short) 0x3800),
                KtxFiles.version1(LITTLE_ENDIAN, 0x1406, 0x1903, 1, 1, DOWN, "0000003F"),
                KtxFiles.version1(LITTLE_ENDIAN, 0x1406, 0x1909, 1, 1, DOWN, "0000003F"))) {
            Image image = Image.read(
                    ImageBytes.open(new ImageSource.Bytes(TestImages.bytesOf(file), Path.of("grey"))), COLOR);
            try (LevelArena arena = new LevelArena()) {
                List<MipLevelData> levels = arena.allocate(image.chain());
                image.decoder().decode(levels);
                assertThat(levels.get(0).data().getLong(0)).isEqualTo(0x3C00_3800_3800_3800L);
            }
        }
    }

    /** The texel is a red of 0x40 with an attribute byte of 0x80. */
    @ParameterizedTest
    @CsvSource({"0, 0xFF400000", "1, 0xFF400000", "2, 0xFF400000", "3, 0x80400000", "4, 0x807F0000"})
    void aTgasExtensionAreaSaysWhatItsAlphaIs(byte attributes, long argb) throws Exception {
        byte[] old = PictureFiles.tga(2, 0x28, "00004080".repeat(4));
        ByteBuffer tga = ByteBuffer.allocate(old.length + 495 + 26)
                .order(LITTLE_ENDIAN)
                .put(old)
                .putShort((short) 495);
        tga.position(old.length + 494)
                .put(attributes)
                .putInt(old.length)
                .putInt(0)
                .put("TRUEVISION-XFILE.".getBytes(US_ASCII));
        assertThat(BlockDecoder.channel(texels(tga, BLENDED_COLOR)[0], 3)).isEqualTo(argb >> 24);
        assertThat(BlockDecoder.channel(texels(tga, BLENDED_COLOR)[0], 2))
                .isBetween((int) (argb >> 16 & 0xFF), (int) (argb >> 16 & 0xFF) + 1);
    }

    @Test
    void aBmpWhoseAlphaWasNeverFilledIsOpaque() throws Exception {
        ByteBuffer bmp = ByteBuffer.allocate(126)
                .order(LITTLE_ENDIAN)
                .put("BM".getBytes(US_ASCII))
                .putInt(126)
                .putInt(0)
                .putInt(122);
        bmp.putInt(108)
                .putInt(1)
                .putInt(1)
                .putShort((short) 1)
                .putShort((short) 32)
                .putInt(3)
                .putInt(4);
        bmp.position(54)
                .putInt(0xFF0000)
                .putInt(0xFF00)
                .putInt(0xFF)
                .putInt(0xFF000000)
                .putInt(0x73524742);
        assertThat(texels(bmp.putInt(122, 0xFF0000), BLENDED_COLOR)).containsExactly(RED);
        assertThat(texels(bmp.putInt(122, 0x80FF0000), BLENDED_COLOR)).containsExactly(0x80FF0000);
    }

    @ParameterizedTest
    @CsvSource({"256, 1", "16, 16", "256, 32", "64, 256", "256, 256", "512, 512"})
    void aPaletteKeepsItsColours(int width, int height) throws Exception {
        set("Compression=bc");
        int[] colors = {RED, 0xFF00FF00, BLUE, 0xFFFFFF00};
        Path png = TestImages.png(folder.resolve("palette.png"), width, height, (x, y) -> colors[x % 4]);

        assertThat(texels(ByteBuffer.wrap(Files.readAllBytes(png)), COLOR)).startsWith(colors);
    }
}
