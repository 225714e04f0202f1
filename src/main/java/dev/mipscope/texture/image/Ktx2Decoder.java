package dev.mipscope.texture.image;

import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.LibKtx;
import dev.mipscope.texture.texel.MipLevelData;
import dev.mipscope.texture.texel.TexelEncoding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/** Calls libktx to undo supercompression and to transcode Basis. {@link Ktx2} must have checked the file first. */
final class Ktx2Decoder {
    /** Room for a header, a level index and a descriptor. */
    private static final int PREFIX_BYTES = 1024;

    /** The transcoder fills its tables on first use without a lock, so the first call must run alone. */
    private static volatile boolean transcoderIsReady;

    private Ktx2Decoder() {}

    /** Decodes every level. Basis is transcoded to RGBA8, so for a Basis file {@code encoding} must be RGBA8. */
    static void decode(
            ImageBytes image,
            Ktx2Descriptor descriptor,
            TexelEncoding encoding,
            int layerCount,
            List<MipLevelData> levels)
            throws ImageException {
        ktxTexture2 texture = load(image, descriptor, levels.size() / layerCount);
        try {
            if (KTX.ktxTexture2_NeedsTranscoding(texture)) {
                transcode(texture);
            }
            BlockShape block = encoding.block();
            for (int index = 0; index < levels.size(); index++) {
                MipLevelData level = levels.get(index);
                encoding.decode(
                        LibKtx.image(
                                texture,
                                index / layerCount,
                                index % layerCount,
                                block.rowBytes(level.width()) * block.rows(level.height())),
                        level);
            }
        } finally {
            KTX.ktxTexture2_Destroy(texture);
        }
    }

    /**
     * Loads the file into libktx. libktx takes its sizes from the format descriptor, and a damaged one can make it loop
     * for ever, so the file is prefixed with a copy of its header that points at a standard descriptor and no keys.
     */
    private static ktxTexture2 load(ImageBytes image, Ktx2Descriptor descriptor, int mipCount) throws ImageException {
        ByteBuffer file =
                MemoryUtil.memAlloc(PREFIX_BYTES + (int) image.sizeBytes()).order(ByteOrder.LITTLE_ENDIAN);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            image.read(0, file.slice(PREFIX_BYTES, (int) image.sizeBytes()));
            int indexEnd = Ktx2Header.HEADER_BYTES + Ktx2Header.LEVEL_ENTRY_BYTES * mipCount;
            file.put(0, file, PREFIX_BYTES, indexEnd);
            int vkFormat = file.getInt(Ktx2Header.FORMAT);
            byte[] standard = vkFormat == 0 ? descriptor.standardBasisForm() : standardDescriptor(vkFormat);
            file.put(indexEnd, standard)
                    .putInt(Ktx2Header.DESCRIPTOR, indexEnd)
                    .putInt(Ktx2Header.DESCRIPTOR + 4, standard.length);
            file.putInt(Ktx2Header.DEPTH, 0).putLong(Ktx2Header.KEYS, 0);
            if (file.getLong(Ktx2Header.CODEBOOKS + 8) != 0) {
                file.putLong(Ktx2Header.CODEBOOKS, PREFIX_BYTES + file.getLong(Ktx2Header.CODEBOOKS));
            }
            for (int at = Ktx2Header.HEADER_BYTES; at < indexEnd; at += Ktx2Header.LEVEL_ENTRY_BYTES) {
                file.putLong(at, PREFIX_BYTES + file.getLong(at));
            }
            PointerBuffer made = stack.callocPointer(1);
            LibKtx.check(KTX.ktxTexture2_CreateFromMemory(file, KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, made));
            return ktxTexture2.create(made.get(0));
        } finally {
            NativeBuffers.free(file);
        }
    }

    private static byte[] standardDescriptor(int vkFormat) throws ImageException {
        ktxTexture2 sample = LibKtx.create(vkFormat, 1, 1);
        try {
            long address = MemoryUtil.memGetAddress(sample.address() + ktxTexture2.PDFD);
            byte[] descriptor = new byte[MemoryUtil.memGetInt(address)];
            MemoryUtil.memByteBuffer(address, descriptor.length).get(descriptor);
            return descriptor;
        } finally {
            KTX.ktxTexture2_Destroy(sample);
        }
    }

    private static void transcode(ktxTexture2 texture) throws ImageException {
        if (transcoderIsReady) {
            LibKtx.check(KTX.ktxTexture2_TranscodeBasis(texture, KTX.KTX_TTF_RGBA32, 0));
            return;
        }
        synchronized (Ktx2Decoder.class) {
            LibKtx.check(KTX.ktxTexture2_TranscodeBasis(texture, KTX.KTX_TTF_RGBA32, 0));
            transcoderIsReady = true;
        }
    }
}
