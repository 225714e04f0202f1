package dev.mipscope.texture;

import static dev.mipscope.api.TextureKind.COLOR;
import static dev.mipscope.texture.BlockDecoder.decode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.LayeredImage;
import dev.mipscope.testing.TestImages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DdsTest extends CookFixture {
    private static final int RED = 0xFFFF0000;
    private static final int BLUE = 0xFF0000FF;

    /** Two of the five levels. */
    private final byte[] partial = TestImages.ddsBytes(TextureFormat.BC1, 17, 6, RED, BLUE);

    static ByteBuffer withHeader(ByteBuffer header) {
        return ByteBuffer.wrap(Arrays.copyOf(TestImages.bytesOf(header), 1280)).order(ByteOrder.LITTLE_ENDIAN);
    }

    static ByteBuffer dx10(int dxgiFormat) {
        return withHeader(TestImages.ddsHeader(4, 4, 1))
                .putInt(80, 0x4)
                .put(84, "DX10".getBytes(StandardCharsets.US_ASCII))
                .putInt(128, dxgiFormat)
                .putInt(132, 3)
                .putInt(140, 1);
    }

    @Test
    void aPartialChainKeepsItsLevelsAndOnlyTheRestGoesToTheCache() throws Exception {
        MipChainSource source = open(Files.write(folder.resolve("a.dds"), partial), COLOR);
        assertThat(source.chain()).isEqualTo(new MipChain(TextureFormat.BC1, 17, 6, 5));
        assertThat(bytesOf(source)).startsWith(Arrays.copyOfRange(partial, 128, partial.length));
        for (int level = 2; level < 5; level++) {
            assertThat(decode(source, level)).containsOnly(BLUE);
        }
        // A header, three blocks and a checksum.
        assertThat(cacheFiles()).map(Files::size).containsExactly(48L + 3 * 8 + 4);
    }

    @Test
    void aDdsInsideAnotherFileStreamsFromThere() throws Exception {
        Path pack = Files.write(
                folder.resolve("a.glb"),
                ByteBuffer.allocate(partial.length + 50).put(21, partial).array());
        MipChainSource source = ready(request(new ImageSource.Range(pack, 21, partial.length), COLOR, 0))
                .source();
        assertThat(decode(source, 1)).containsOnly(BLUE);
        assertThat(decode(source, 4)).containsOnly(BLUE);
    }

    @Test
    void aDdsInMemoryGoesToTheCacheAsItIs() throws Exception {
        MipChainSource source = ready(request(new ImageSource.Bytes(partial, Path.of("a.gltf")), COLOR, 0))
                .source();
        assertThat(bytesOf(source)).startsWith(Arrays.copyOfRange(partial, 128, partial.length));
        assertThat(source.origin()).isEqualTo("a.gltf");
    }

    @ParameterizedTest
    @CsvSource({
        "71, COLOR, BC1, true",
        "72, DATA, BC1, false",
        "81, COLOR, BC4_SIGNED, false",
        "84, NORMAL, BC5_SIGNED, false",
        "95, COLOR, BC6H, false",
        "98, BLENDED_COLOR, BC7, true",
        "29, NORMAL, RGBA8, false",
        "10, COLOR, RGBA16F, false"
    })
    void theRoleDecidesSrgbWhereTheFormatHasIt(int dxgi, TextureKind kind, TextureFormat format, boolean srgb)
            throws Exception {
        MipChainSource source = open(Files.write(folder.resolve("a.dds"), TestImages.bytesOf(dx10(dxgi))), kind);
        assertThat(source.chain().format()).isEqualTo(format);
        assertThat(source.isSrgb()).isEqualTo(srgb);
    }

    // 16 of 31 is 131.6 of 255, and 1 of 63 is 4.05.
    @ParameterizedTest
    @CsvSource({
        "0x41, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0x11223344, 0x11223344",
        "0x40, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0x11223344, 0xFF443322",
        "0x40, 24, 0xFF0000, 0xFF00, 0xFF, 0, 0x223344, 0xFF223344",
        "0x40, 16, 0xF800, 0x7E0, 0x1F, 0, 0x803F, 0xFF8404FF",
        "0x41, 16, 0xF00, 0xF0, 0xF, 0xF000, 0x1234, 0x11223344",
        "0x20001, 16, 0xFF, 0, 0, 0xFF00, 0x1234, 0x12343434",
        "0x2, 8, 0, 0, 0, 0xFF, 0x12, 0x12000000",
        "0x80000, 16, 0xFF, 0xFF00, 0, 0, 0x7F80, 0xFF00FF00",
        "0x80000, 16, 0xFF, 0xFF00, 0, 0, 0x8100, 0xFF800000",
        "0x8041, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0x33112233, 0x33FFAA55"
    })
    void bitMasksBecomeRgba8WithTheirOwnMips(
            int flags, int bits, long red, long green, long blue, long alpha, int texel, long argb) throws Exception {
        ByteBuffer dds =
                withHeader(TestImages.ddsHeader(3, 1, 2)).putInt(80, flags).putInt(88, bits);
        dds.putInt(92, (int) red)
                .putInt(96, (int) green)
                .putInt(100, (int) blue)
                .putInt(104, (int) alpha);
        dds.putInt(128 + 3 * bits / 8, texel);
        MipChainSource source = open(Files.write(folder.resolve("a.dds"), TestImages.bytesOf(dds)), COLOR);
        assertThat(source.chain()).isEqualTo(new MipChain(TextureFormat.RGBA8, 3, 1, 2));
        assertThat(decode(source, 1)).containsExactly((int) argb);
    }

    @Test
    void whatCannotBeShownIsNamed() throws Exception {
        assertThat(failure(TestImages.bytesOf(dx10(71).putInt(132, 4).putInt(24, 2))))
                .contains("volume");
        assertThat(failure(TestImages.bytesOf(dx10(103)))).contains("DXGI 103");
        assertThat(failure(TestImages.bytesOf(dx10(2).putInt(12, 16384).putInt(16, 8192))))
                .contains("level takes 2048 MB, and the limit is 1024 MB");
        assertThat(failure(TestImages.bytesOf(dx10(71).putInt(16, -1)))).contains("too large");
        assertThat(failure(Arrays.copyOf(partial, 100))).contains("truncated");
        assertThat(failure(Arrays.copyOf(partial, 223))).contains("223 of the 224 bytes");
    }

    @Test
    void aCubeMapMustBeWholeAndSquare() throws Exception {
        byte[] cube = new LayeredImage(true, 8, 4, 0, 6, LayeredImage.NOISE).dds();
        assertThat(failure(Arrays.copyOf(cube, cube.length - 8))).contains("456 of the 464 bytes");
        cube[12] = 4;
        assertThat(failure(cube)).contains("8 x 4, not square");
    }

    @Test
    void whatIsShownOnlyInPartIsNamed() throws Exception {
        ByteBuffer twoFaces = ByteBuffer.wrap(new LayeredImage(true, 4, 3, 0, 6, LayeredImage.NOISE).dds())
                .order(ByteOrder.LITTLE_ENDIAN);
        assertThat(warning(twoFaces.putInt(112, 0x0E00))).contains("only 2 of its six faces");
        assertThat(warning(ByteBuffer.wrap(Arrays.copyOf(twoFaces.array(), 128 + 3 * 8))))
                .contains("only one of the 2 faces");

        assertThat(warning(ByteBuffer.wrap(Arrays.copyOf(partial, 128 + 5 * 2 * 8))))
                .contains("only 1 of the 2 mips");
    }

    private String warning(ByteBuffer dds) throws IOException {
        return String.join("", ready(TestImages.bytesOf(dds), COLOR).warnings());
    }

    @Test
    void aPaletteGivesItsColours() throws Exception {
        ByteBuffer dds =
                withHeader(TestImages.ddsHeader(2, 1, 1)).putInt(80, 0x20).putInt(88, 8);
        dds.putInt(128 + 4 * 200, 0x332211)
                .putInt(128 + 4, 0xFF)
                .put(1152, (byte) 200)
                .put(1153, (byte) 1);
        assertThat(decode(ready(TestImages.bytesOf(dds), COLOR).source(), 0)).containsExactly(0xFF112233, RED);
        dds.put(128 + 4 * 200 + 3, (byte) 0x40);
        assertThat(decode(ready(TestImages.bytesOf(dds), COLOR).source(), 0)).containsExactly(0x40112233, 0xFF0000);
    }

    // The colour is 8 of 31 in red, or 66 of 255, and the alpha is 0x88. 66 / 136 is 124 of 255.
    @ParameterizedTest
    @CsvSource({"DXT2, 8888888888888888", "DXT4, 0000000000008888"})
    void premultipliedAlphaIsUndone(String fourCc, String alphaBlock) throws Exception {
        set("Compression=none");
        ByteBuffer dds = dx10(0).put(84, fourCc.getBytes(StandardCharsets.US_ASCII));
        dds.putLong(128, Long.parseUnsignedLong(alphaBlock, 16)).putLong(136, 8 << 11);
        assertThat(decode(
                        ready(TestImages.bytesOf(dds), TextureKind.BLENDED_COLOR)
                                .source(),
                        0))
                .containsOnly(0x887C0000);
    }

    // As halves, 0.5 is 3800, 1 is 3C00, 2 is 4000 and -2 is C000. The texels are little-endian.
    @ParameterizedTest
    @CsvSource({
        "2, 0000003F0000803F000000C00000003F, 0038003C00C00038",
        "41, 0000807F, FF7BFF7BFF7B003C",
        "34, 00380040, 003800400000003C",
        "26, 80031E80, 0038003C0040003C",
        "67, 4000018C, 0038003C0040003C"
    })
    void floatsBecomeHalves(int dxgi, String texel, String halves) throws Exception {
        ByteBuffer dds = dx10(dxgi).put(148, HexFormat.of().parseHex(texel));
        MipChainSource source = ready(TestImages.bytesOf(dds), COLOR).source();
        assertThat(source.chain().format()).isEqualTo(TextureFormat.RGBA16F);
        assertThat(bytesOf(source)).startsWith(HexFormat.of().parseHex(halves));
    }

    @Test
    void aFileThatChangesWhileItStreamsIsNamedWithTheCause() throws Exception {
        Path file = Files.write(folder.resolve("a.dds"), partial);
        MipChainSource source = open(file, COLOR);
        Files.write(file, Arrays.copyOf(partial, partial.length - 1));
        assertThatThrownBy(() -> decode(source, 0))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("a.dds", "cut short");
        Files.move(
                TestImages.dds(folder.resolve("b.dds"), TextureFormat.BC1, 17, 6, BLUE, RED),
                file,
                StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(() -> decode(source, 0)).hasMessageContainingAll("a.dds", "replaced");
        Files.delete(file);
        assertThatThrownBy(() -> decode(source, 0)).hasMessageContainingAll("a.dds", "deleted");
    }
}
