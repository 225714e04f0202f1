package dev.mipscope.texture;

import static dev.mipscope.api.TextureKind.BLENDED_COLOR;
import static dev.mipscope.api.TextureKind.COLOR;
import static dev.mipscope.texture.BlockDecoder.channel;
import static dev.mipscope.texture.BlockDecoder.decode;
import static dev.mipscope.texture.KtxFiles.GL_RGB;
import static dev.mipscope.texture.KtxFiles.GL_UNSIGNED_BYTE;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.KtxFiles.Packing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class KtxTest extends CookFixture {
    private static final int RED = 0xFFFF0000;
    private static final int GREEN = 0xFF00FF00;
    private static final int BLUE = 0xFF0000FF;
    private static final int GL_BC1 = 0x83F1;
    private static final String DOWN = "S=r,T=d";
    private static final String UP = "S=r,T=u";
    /** Red in the first row, and blue in the others. */
    private static final String STRIPED_BC1 = "00F8 1F00 00555555";

    private MipChainSource open(ByteBuffer file) throws IOException {
        return ready(TestImages.bytesOf(file), COLOR).source();
    }

    private static ByteBuffer version2(Packing packing) {
        return ByteBuffer.wrap(KtxFiles.version2(packing, 8, 8, RED, BLUE)).order(LITTLE_ENDIAN);
    }

    @Test
    void whatTheGpuTakesStreamsFromWhereItLiesInEitherVersion() throws Exception {
        String blue = "1F001F0000000000";
        MipChainSource first = open(KtxFiles.version1(LITTLE_ENDIAN, 0, GL_BC1, 4, 4, DOWN, STRIPED_BC1, blue, blue));
        assertThat(bytesOf(first)).isEqualTo(HexFormat.of().parseHex(STRIPED_BC1.replace(" ", "") + blue + blue));

        MipChainSource second =
                ready(KtxFiles.version2(Packing.PLAIN, 2, 1, RED, BLUE), COLOR).source();
        ByteBuffer acrossLevels = ByteBuffer.allocate(7);
        second.read(4, acrossLevels);
        assertThat(acrossLevels.array()).isEqualTo(HexFormat.of().parseHex("FF0000FF0000FF"));
        assertThat(folder.resolve("cache")).doesNotExist();
    }

    @Test
    void paddedRowsThatRunUpwardsComeOutTopFirst() throws Exception {
        MipChainSource source =
                open(KtxFiles.version1(LITTLE_ENDIAN, GL_UNSIGNED_BYTE, GL_RGB, 1, 2, UP, "FF0000EE 0000FFEE"));
        assertThat(decode(source, 0)).containsExactly(BLUE, RED);
    }

    @Test
    void blocksThatRunUpwardsComeOutTopFirstToo() throws Exception {
        MipChainSource source = open(KtxFiles.version1(LITTLE_ENDIAN, 0, GL_BC1, 1, 3, UP, STRIPED_BC1));
        assertThat(decode(source, 0)).containsExactly(BLUE, BLUE, RED);
    }

    @Test
    void aBigEndianFileHasItsWordsSwapped() throws Exception {
        MipChainSource source = open(KtxFiles.version1(BIG_ENDIAN, 0x8363, GL_RGB, 2, 1, DOWN, "F800 07E0"));
        assertThat(decode(source, 0)).containsExactly(RED, GREEN);
    }

    @Test
    void aLevelCountOfZeroAsksForMips() throws Exception {
        ByteBuffer file = KtxFiles.version1(LITTLE_ENDIAN, GL_UNSIGNED_BYTE, GL_RGB, 1, 2, DOWN, "FFFFFF00 00000000");
        MipChainSource source = open(file.putInt(56, 0));
        assertThat(source.chain()).isEqualTo(new MipChain(TextureFormat.RGBA8, 1, 2, 2));
        assertThat(decode(source, 1)).as("half the light").containsExactly(0xFFBCBCBC);
    }

    // Both halves of the block are 8, 4 and 2 of 15, and every texel adds the first table's least step, 2.
    @Test
    void etcIsDecodedAndGetsAFullChain() throws Exception {
        set("Compression=none");
        MipChainSource source = open(KtxFiles.version1(LITTLE_ENDIAN, 0, 0x8D64, 3, 2, DOWN, "88442200 00000000"));
        assertThat(source.chain()).isEqualTo(new MipChain(TextureFormat.RGBA8, 3, 2, 2));
        assertThat(decode(source, 0)).containsOnly(0xFF8A4624);
    }

    @ParameterizedTest
    @CsvSource({"ZSTD", "ZLIB"})
    void supercompressionIsUndoneWithNothingLost(Packing packing) throws Exception {
        MipChainSource source =
                ready(KtxFiles.version2(packing, 5, 3, 0x12345678, BLUE), COLOR).source();
        assertThat(source.chain()).isEqualTo(new MipChain(TextureFormat.RGBA8, 5, 3, 3));
        assertThat(decode(source, 0)).containsOnly(0x12345678);
        assertThat(decode(source, 1)).containsOnly(BLUE);
    }

    @ParameterizedTest
    @EnumSource(names = {"ETC1S", "UASTC", "UASTC_ZSTD", "ASTC"})
    void basisAndAstcFromMemoryKeepTheirMipsAndGainTheRest(Packing packing) throws Exception {
        byte[] file = KtxFiles.version2(packing, 12, 8, 0x80FF0000, BLUE);
        MipChainSource source = ready(request(new ImageSource.Bytes(file, Path.of("a.gltf")), BLENDED_COLOR, 0))
                .source();
        assertThat(source.chain()).isEqualTo(MipChain.full(TextureFormat.BC3, 12, 8));
        for (int level = 0; level < 4; level++) {
            for (int channel = 0; channel < 4; channel++) {
                assertThat(channel(decode(source, level)[0], channel))
                        .isCloseTo(channel(level == 0 ? 0x80FF0000 : BLUE, channel), within(8));
            }
        }
    }

    @Test
    void whatCannotBeShownIsNamed() throws Exception {
        ByteBuffer first = KtxFiles.version1(LITTLE_ENDIAN, 0, GL_BC1, 4, 4, DOWN, STRIPED_BC1);
        assertThat(failure(TestImages.bytesOf(first.putInt(28, 0x8C00)))).contains("PVRTC");
        assertThat(failure(TestImages.bytesOf(first.putInt(44, 4)))).contains("KTX volume");
        assertThat(failure(version2(Packing.PLAIN).putInt(28, 4).array())).contains("KTX 2 volume");
        assertThat(failure(version2(Packing.PLAIN).putInt(12, 41).array())).contains("VkFormat 41");
        assertThat(failure(version2(Packing.ZSTD).putInt(44, 9).array())).contains("scheme 9");
    }

    @Test
    void sizesAndOffsetsAreCheckedBeforeTheLibrarySeesThem() throws Exception {
        byte[] basis = version2(Packing.ETC1S).array();
        assertThat(failure(Arrays.copyOf(basis, basis.length - 1))).contains("truncated");
        assertThat(failure(version2(Packing.ZSTD).putLong(80, -8).array())).contains("beyond any file");
        assertThat(failure(version2(Packing.ZSTD).putLong(96, 1L << 40).array()))
                .contains("the 256 bytes");
        assertThat(failure(version2(Packing.ZSTD).putInt(32, 5000).array())).contains("5000 layers");
        ByteBuffer slices = version2(Packing.ETC1S);
        assertThat(failure(TestImages.bytesOf(slices.putInt(slices.getInt(64) + 28, 1 << 20))))
                .contains("slice does not fit");
        assertThat(failure(version2(Packing.ETC1S).putInt(20, 1 << 15).array())).contains("16384 on a side");
    }
}
