package dev.mipscope.texture.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.LibKtx;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;

/** Khronos's own library reads what a pack holds. The format numbers are Vulkan's. */
class PlainKtxTest {
    private record Noise(MipChain chain, boolean isSrgb, ByteBuffer bytes) implements MipChainSource {
        static Noise of(MipChain chain, boolean isSrgb) {
            byte[] bytes = new byte[(int) chain.sizeBytes()];
            new Random(1).nextBytes(bytes);
            return new Noise(chain, isSrgb, ByteBuffer.wrap(bytes));
        }

        @Override
        public String origin() {
            return "noise";
        }

        @Override
        public void read(long offsetBytes, ByteBuffer destination) {
            destination.put(bytes.slice((int) offsetBytes, destination.remaining()));
        }

        byte[] written() throws IOException {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            PlainKtx.write(this, false, out);
            return out.toByteArray();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BC1_RGB,false,131", "BC1_RGB,true,132", "BC1,false,133", "BC1,true,134", "BC2,false,135", "BC2,true,136",
        "BC3,false,137", "BC3,true,138", "BC4,false,139", "BC4_SIGNED,false,140", "BC5,false,141",
                "BC5_SIGNED,false,142",
        "BC6H,false,143", "BC6H_SIGNED,false,144", "BC7,false,145", "BC7,true,146", "RGBA8,false,37", "RGBA8,true,43",
        "RGBA16F,false,97"
    })
    void libktxFindsEveryLevelAndTheDescriptorThatItWouldWrite(TextureFormat format, boolean isSrgb, int vkFormat)
            throws IOException {
        Noise noise = Noise.of(MipChain.full(format, 50, 19), isSrgb);
        ktxTexture2 read = readByLibKtx(noise);
        ktxTexture2 reference = LibKtx.create(vkFormat, 4, 4);

        assertThat(read.vkFormat()).isEqualTo(vkFormat);
        assertThat(new int[] {read.baseWidth(), read.baseHeight(), read.numLevels()})
                .containsExactly(50, 19, 6);
        assertThat(descriptor(read)).isEqualTo(descriptor(reference));
        assertHolds(read, noise);
        assertThat(PlainKtx.read(archive(noise.written()), "a").chain()).isEqualTo(noise.chain());
        KTX.ktxTexture_Destroy(ktxTexture.create(read.address()));
        KTX.ktxTexture_Destroy(ktxTexture.create(reference.address()));
    }

    @Test
    void libktxFindsEveryFaceAndLayer() throws IOException {
        for (Layers layers : new Layers[] {Layers.CUBE, Layers.array(1), Layers.array(6)}) {
            Noise noise = Noise.of(MipChain.full(TextureFormat.BC1, 16, 16).withLayers(layers), false);
            ktxTexture2 read = readByLibKtx(noise);

            assertThat(read.isCubemap()).isEqualTo(layers.equals(Layers.CUBE));
            assertThat(read.isArray()).isEqualTo(!layers.equals(Layers.CUBE));
            assertThat(read.numLayers() * read.numFaces()).isEqualTo(layers.count());
            assertHolds(read, noise);
            assertThat(PlainKtx.read(archive(noise.written()), "a").chain()).isEqualTo(noise.chain());
            KTX.ktxTexture_Destroy(ktxTexture.create(read.address()));
        }
    }

    @Test
    void anyRangeOfAPackedFileIsThatOfItsChain() throws IOException {
        Noise noise = Noise.of(MipChain.full(TextureFormat.RGBA8, 300, 260), false);
        PackFiles files = archive(noise.written());
        PackedMipSource packed = new PackedMipSource(files, "a", PlainKtx.read(files, "a"), false, false);
        Random random = new Random(2);
        int sizeBytes = noise.bytes().capacity();
        for (int i = 0; i < 100; i++) {
            int from = random.nextInt(sizeBytes);
            int count = i % 2 == 0 ? sizeBytes - from : random.nextInt(sizeBytes - from);
            ByteBuffer read = ByteBuffer.allocate(3 + count).position(3);
            packed.read(from, read);
            assertThat(read.hasRemaining()).isFalse();
            assertThat(read.slice(3, count)).isEqualTo(noise.bytes().slice(from, count));
        }
    }

    @Test
    void slicesInOrderShareOneStreamOfAnArchive() throws IOException {
        int[] opened = {0};
        PackFiles files = new ArchiveFiles("", name -> {
            opened[0]++;
            return new ByteArrayInputStream(new byte[1000]);
        });
        for (int offsetBytes = 0; offsetBytes < 1000; offsetBytes += 100) {
            files.read("a", offsetBytes, ByteBuffer.allocate(60));
        }
        assertThat(opened[0]).isEqualTo(1);
    }

    private static PackFiles archive(byte[] file) {
        return new ArchiveFiles(
                "", name -> new ByteArrayInputStream(Map.of("a", file).get(name)));
    }

    private static ktxTexture2 readByLibKtx(Noise noise) throws IOException {
        byte[] file = noise.written();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer made = stack.callocPointer(1);
            LibKtx.check(KTX.ktxTexture2_CreateFromMemory(
                    stack.bytes(file), KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, made));
            return ktxTexture2.create(made.get(0));
        }
    }

    private static ByteBuffer descriptor(ktxTexture2 texture) {
        long address = MemoryUtil.memGetAddress(texture.address() + ktxTexture2.PDFD);
        return MemoryUtil.memByteBuffer(address, MemoryUtil.memGetInt(address));
    }

    private static void assertHolds(ktxTexture2 texture, Noise noise) throws IOException {
        MipChain chain = noise.chain();
        long data = MemoryUtil.memGetAddress(texture.address() + ktxTexture2.PDATA);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer offset = stack.callocPointer(1);
            for (int level = 0, at = 0; level < chain.mipCount(); level++) {
                int imageBytes = (int) chain.levelBytes(level) / (texture.numLayers() * texture.numFaces());
                for (int layer = 0; layer < texture.numLayers(); layer++) {
                    for (int face = 0; face < texture.numFaces(); face++, at += imageBytes) {
                        LibKtx.check(KTX.ktxTexture2_GetImageOffset(texture, level, layer, face, offset));
                        assertThat(MemoryUtil.memByteBuffer(data + offset.get(0), imageBytes))
                                .isEqualTo(noise.bytes().slice(at, imageBytes));
                    }
                }
            }
        }
    }
}
