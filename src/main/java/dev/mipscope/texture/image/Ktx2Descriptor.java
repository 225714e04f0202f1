package dev.mipscope.texture.image;

import dev.mipscope.texture.BlockShape;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.TexelCorrections;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The data format descriptor of a KTX 2, which is the only place that says what a Basis file holds. */
final class Ktx2Descriptor {
    private static final int MAX_BYTES = 1 << 16;

    // The byte offsets of the descriptor's fields.
    private static final int BLOCK_TYPE = 4;
    private static final int VERSION = 8;
    private static final int BLOCK_BYTES = 10;
    private static final int MODEL = 12;
    private static final int FLAGS = 15;
    private static final int TEXEL_BLOCK = 16;
    private static final int PLANE_BYTES = 20;
    private static final int SAMPLES = 28;
    private static final int SAMPLE_BYTES = 16;

    // The colour models of Basis, and the numbers of their channels.
    private static final int ETC1S = 163;
    private static final int UASTC = 166;
    private static final int ETC1S_GREEN = 4;
    private static final int ETC1S_ALPHA = 15;
    private static final int UASTC_RGBA = 3;
    private static final int UASTC_GREEN_IN_ALPHA = 5;

    private final ByteBuffer bytes;

    private Ktx2Descriptor(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    static Ktx2Descriptor read(ImageBytes image, Ktx2.Range range) throws ImageException {
        ByteBuffer bytes =
                image.peek(range.offsetBytes(), (int) Math.min(range.sizeBytes(), MAX_BYTES), ByteOrder.LITTLE_ENDIAN);
        if (bytes.limit() < SAMPLES + SAMPLE_BYTES
                || bytes.getInt(0) != range.sizeBytes()
                || bytes.getInt(BLOCK_TYPE) != 0
                || 4 + bytes.getChar(BLOCK_BYTES) > bytes.limit()
                || 4 + bytes.getChar(BLOCK_BYTES) < SAMPLES + SAMPLE_BYTES) {
            throw Ktx2.damaged("its format descriptor is not valid");
        }
        return new Ktx2Descriptor(bytes);
    }

    int sampleCount() {
        return (4 + bytes.getChar(BLOCK_BYTES) - SAMPLES) / SAMPLE_BYTES;
    }

    boolean isPremultiplied() {
        return (bytes.get(FLAGS) & 1) != 0;
    }

    /** Returns the swizzle that restores green: Basis stores a second channel, such as a normal's Y, in alpha. */
    String impliedSwizzle() {
        int last = bytes.get(SAMPLES + SAMPLE_BYTES * (sampleCount() - 1) + 3) & 0xF;
        boolean greenInAlpha = (model() == ETC1S && sampleCount() == 2 && last == ETC1S_GREEN)
                || (model() == UASTC && last == UASTC_GREEN_IN_ALPHA);
        return greenInAlpha ? "ra01" : TexelCorrections.NONE.swizzle();
    }

    BlockShape basisBlock(boolean hasCodebooks) throws ImageException {
        if (model() != (hasCodebooks ? ETC1S : UASTC) || sampleCount() > (hasCodebooks ? 2 : 1)) {
            throw ImageException.unsupported("a KTX 2 with no Vulkan format and colour model " + model());
        }
        return new BlockShape(4, 4, hasCodebooks ? 8 : 16);
    }

    /** Builds a known-good descriptor for the same Basis codec, declaring RGB, or RGBA if alpha can be stored. */
    byte[] standardBasisForm() {
        int blockBytes = model() == ETC1S ? 8 : 16;
        ByteBuffer form =
                ByteBuffer.allocate(SAMPLES + SAMPLE_BYTES * sampleCount()).order(ByteOrder.LITTLE_ENDIAN);
        form.putInt(0, form.limit()).putShort(VERSION, (short) 2).putShort(BLOCK_BYTES, (short) (form.limit() - 4));
        form.put(MODEL, (byte) model()).putInt(TEXEL_BLOCK, 0x0303);
        for (int sample = 0; sample < sampleCount(); sample++) {
            int channel = model() == UASTC ? UASTC_RGBA : sample * ETC1S_ALPHA;
            form.put(PLANE_BYTES + sample, (byte) blockBytes);
            // The word holds the sample's bit offset, its bit length minus one, and its channel.
            form.putInt(SAMPLES + SAMPLE_BYTES * sample, 64 * sample | (8 * blockBytes - 1) << 16 | channel << 24);
        }
        return form.array();
    }

    private int model() {
        return Byte.toUnsignedInt(bytes.get(MODEL));
    }
}
