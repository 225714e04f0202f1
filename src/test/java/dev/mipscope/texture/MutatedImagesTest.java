package dev.mipscope.texture;

import static dev.mipscope.texture.KtxFiles.GL_RGB;
import static dev.mipscope.texture.KtxFiles.GL_UNSIGNED_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.testing.LayeredImage;
import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.cache.CookedLevels;
import dev.mipscope.texture.cook.CookRecipe;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.LevelArena;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A damaged file gives a whole chain or an {@link ImageException}. Anything else, a crash included, fails. */
class MutatedImagesTest {
    private static final int TRIES = Integer.getInteger("mipscope.mutations", 250);
    private static final int[] EDGES = {0, 1, 2, 3, 6, 16, 255, 0x7FFFFFFF, 0x80000000, -1};
    /** A larger size is as valid as any, and only slow. */
    private static final long MOST_COOKED_BYTES = 1 << 16;

    private static Map<String, byte[]> validFiles() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        byte[] bc1 = TestImages.ddsBytes(TextureFormat.BC1, 17, 6, -1, 0);
        files.put("DDS", bc1);
        files.put("DDS with masks", TestImages.ddsBytes(TextureFormat.RGBA8, 3, 2, -1, 0));
        for (String fourCc : new String[] {"DX10", "DXT4"}) {
            ByteBuffer dds = ByteBuffer.wrap(Arrays.copyOf(bc1, 2000)).order(ByteOrder.LITTLE_ENDIAN);
            files.put(
                    fourCc,
                    dds.put(84, fourCc.getBytes(StandardCharsets.US_ASCII))
                            .putInt(128, 26)
                            .putInt(136, 0)
                            .putInt(140, 1)
                            .array());
        }
        files.put(
                "BC7",
                TestImages.bytesOf(
                        DdsTest.dx10(98).putInt(144, 2).put(148, (byte) 0x40).limit(164)));
        files.put(
                "flipped BC6H",
                TestImages.bytesOf(
                        KtxFiles.version1(ByteOrder.LITTLE_ENDIAN, 0, 0x8E8E, 7, 3, "S=r,T=u", "5A".repeat(32))));
        files.put(
                "TGA with a palette",
                HexFormat.of().parseHex("000101050002001000000000020002000820" + "00FC1F80" + "05060605"));
        files.put(
                "KTX",
                TestImages.bytesOf(KtxFiles.version1(
                        ByteOrder.BIG_ENDIAN, GL_UNSIGNED_BYTE, GL_RGB, 2, 2, "S=r,T=u", "11".repeat(16), "22222222")));
        files.put(
                "ETC",
                TestImages.bytesOf(
                        KtxFiles.version1(ByteOrder.LITTLE_ENDIAN, 0, 0x9278, 7, 3, "S=r,T=d", "5A".repeat(32))));
        for (KtxFiles.Packing packing : KtxFiles.Packing.values()) {
            files.put("KTX 2 " + packing, KtxFiles.version2(packing, 9, 6, 0x80FF0000, 0xFF0000FF));
        }
        for (int elements : new int[] {0, 2}) {
            LayeredImage cubes = new LayeredImage(true, 6, 2, elements, 6, LayeredImage.NOISE);
            files.put("DDS cubes " + elements, cubes.dds());
            files.put("KTX cubes " + elements, cubes.ktx1());
            files.put("KTX 2 cubes " + elements, cubes.ktx2());
        }
        files.put("PNG", TestImages.pngBytes(5, 4, (x, y) -> x * y * 99999));
        files.put("JPEG", TestImages.jpegBytes(9, 9, (x, y) -> x * y * 99999));
        files.put("lossless WebP", PictureFiles.losslessWebp());
        files.put("lossy WebP", PictureFiles.lossyWebp());
        files.put("TGA", PictureFiles.tga(10, 0x28, "82 0100007F 00 0400007F"));
        files.put("HDR", PictureFiles.hdr(8, 2, "02020008 8880 8840 8820 8883".repeat(2)));
        for (String format : new String[] {"bmp", "gif", "tiff"}) {
            files.put(format, PictureFiles.written(format, new BufferedImage(4, 3, BufferedImage.TYPE_3BYTE_BGR)));
        }
        return files;
    }

    @TestFactory
    Stream<DynamicTest> aMutatedFileGivesAChainOrAnError() {
        return validFiles().entrySet().stream()
                .map(file -> DynamicTest.dynamicTest(file.getKey(), () -> {
                    assertThat(cooks(file.getValue())).isTrue();
                    Random random = new Random(file.getKey().hashCode());
                    int refusals = 0;
                    for (int i = 0; i < TRIES; i++) {
                        refusals += cooks(mutated(file.getValue(), random)) ? 0 : 1;
                    }
                    assertThat(refusals).isPositive();
                }));
    }

    private static byte[] mutated(byte[] valid, Random random) {
        ByteBuffer bytes = ByteBuffer.wrap(valid.clone()).order(ByteOrder.LITTLE_ENDIAN);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt((random.nextBoolean() ? Math.min(valid.length, 160) : valid.length) - 3);
            switch (random.nextInt(3)) {
                case 0 -> bytes.putInt(at & ~3, EDGES[random.nextInt(EDGES.length)]);
                case 1 -> bytes.put(at, (byte) (bytes.get(at) ^ 1 << random.nextInt(8)));
                default -> bytes.put(at, (byte) random.nextInt(256));
            }
        }
        return random.nextInt(8) == 0 ? Arrays.copyOf(bytes.array(), random.nextInt(valid.length)) : bytes.array();
    }

    private static boolean cooks(byte[] file) throws IOException {
        ImageSource source = new ImageSource.Bytes(file, Path.of("a"));
        // The bytes choose the use and the compression, so that the mutations of a file reach all of them.
        int choice = Arrays.hashCode(file) >>> 1;
        TextureKind kind = List.of(TextureKind.values()).get(choice % TextureKind.values().length);
        Compression compression = choice / 7 % 2 == 0 ? Compression.BC : Compression.BC7;
        try (LevelArena arena = new LevelArena()) {
            Image image = Image.read(ImageBytes.open(source), kind);
            if (image.chain().sizeBytes() <= MOST_COOKED_BYTES) {
                CookedLevels cooked = CookRecipe.of(image, CookFixture.request(source, kind, 0.5f), compression)
                        .cook(arena);
                assertThat(cooked.copyTo(ByteBuffer.allocate(cooked.sizeBytes()))
                                .remaining())
                        .isZero();
            }
            return true;
        } catch (ImageException e) {
            assertThat(e.getMessage())
                    .containsAnyOf("truncated", "not supported", "too large", "damaged", "be decoded", "not an image");
            return false;
        }
    }
}
