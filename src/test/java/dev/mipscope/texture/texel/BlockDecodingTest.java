package dev.mipscope.texture.texel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.testing.PublicData;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL33C;

/** Holds the decoders against OpenGL's own, on seeded random blocks, which reach every mode and partition. */
class BlockDecodingTest {
    private static final int WIDTH = 510;
    private static final int HEIGHT = 255;

    /** S3TC and RGTC leave rounding to the decoder. The other formats are exact, but 11 bits are rounded to 8. */
    @ParameterizedTest
    @CsvSource({
        "BC1, 0x83F1, 2",
        "BC1_RGB, 0x83F0, 2",
        "BC2, 0x83F2, 2",
        "BC3, 0x83F3, 2",
        "BC4, 0x8DBB, 2",
        "BC4_SIGNED, 0x8DBC, 2",
        "BC5, 0x8DBD, 2",
        "BC5_SIGNED, 0x8DBE, 2",
        "BC6H, 0x8E8F, 0",
        "BC6H_SIGNED, 0x8E8E, 0",
        "BC7, 0x8E8C, 0",
        "RGB, 0x9274, 0",
        "RGB_A1, 0x9276, 0",
        "RGBA, 0x9278, 0",
        "R, 0x9270, 1",
        "SIGNED_R, 0x9271, 1",
        "RG, 0x9272, 1",
        "SIGNED_RG, 0x9273, 1"
    })
    void randomBlocksDecodeAsTheDriverDecodesThem(String name, int glFormat, int allowed) throws Exception {
        TexelEncoding encoding =
                name.startsWith("BC") ? new BcEncoding(TextureFormat.valueOf(name)) : EtcEncoding.valueOf(name);
        byte[] blocks =
                new byte[encoding.block().rowBytes(WIDTH) * encoding.block().rows(HEIGHT)];
        new Random(glFormat).nextBytes(blocks);
        ByteBuffer stored = BufferUtils.createByteBuffer(blocks.length).put(0, blocks);
        FloatBuffer expected = BufferUtils.createFloatBuffer(4 * WIDTH * HEIGHT);
        try (GlTestDevice unused = new GlTestDevice()) {
            GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, GL33C.glGenTextures());
            GL33C.glCompressedTexImage2D(GL33C.GL_TEXTURE_2D, 0, glFormat, WIDTH, HEIGHT, 0, stored);
            GL33C.glGetTexImage(GL33C.GL_TEXTURE_2D, 0, GL33C.GL_RGBA, GL33C.GL_FLOAT, expected);
        }

        int signedChannels = name.contains("SIGNED") ? encoding.block().sizeBytes() / 8 : 0;
        try (MipLevelData level = MipLevelData.allocate(new MipChain(encoding.target(), WIDTH, HEIGHT, 1), 0)) {
            encoding.decode(stored, level);
            int worst = 0;
            for (int i = 0; i < expected.limit(); i++) {
                float value = expected.get(i);
                int difference = level.format() == TextureFormat.RGBA16F
                        ? Float.compare(
                                HalfFloats.toFloat(HalfFloats.of(value)) + 0f,
                                finite(level.data().getShort(2 * i)))
                        : Byte.toUnsignedInt(level.data().get(i))
                                - Math.round(255 * (i % 4 < signedChannels ? (value + 1) / 2 : value));
                worst = Math.max(worst, Math.abs(difference));
            }
            assertThat(worst).isLessThanOrEqualTo(allowed);
        }
    }

    /** Drops the sign of zero, and clamps the infinity that signed BC6H can hold. */
    private static float finite(short half) {
        return HalfFloats.toFloat(HalfFloats.of(HalfFloats.toFloat(half))) + 0f;
    }

    @ParameterizedTest
    @ValueSource(strings = {"DXGI_FORMAT_BC7_UNORM_SRGB", "bc7-argb-8bpp_MipMaps-1"})
    void bc7IsExactlyItsReferencePicture(String name) throws Exception {
        byte[] dds = Files.readAllBytes(PublicData.resolve("textures/dds-pillow/" + name + ".dds"));
        BufferedImage png = ImageIO.read(
                PublicData.resolve("textures/dds-pillow/" + name + ".png").toFile());
        MipChain chain = new MipChain(TextureFormat.RGBA8, png.getWidth(), png.getHeight(), 1);
        try (MipLevelData level = MipLevelData.allocate(chain, 0)) {
            new BcEncoding(TextureFormat.BC7)
                    .decode(ByteBuffer.wrap(dds).slice(148, dds.length - 148).order(ByteOrder.LITTLE_ENDIAN), level);

            assertThat(IntStream.range(0, level.texelCount())
                            .map(i -> Integer.rotateRight(
                                    Integer.reverseBytes(level.data().getInt(4 * i)), 8))
                            .toArray())
                    .isEqualTo(png.getRGB(0, 0, png.getWidth(), png.getHeight(), null, 0, png.getWidth()));
        }
    }
}
