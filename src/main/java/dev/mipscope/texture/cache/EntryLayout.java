package dev.mipscope.texture.cache;

import dev.mipscope.api.TextureShape;
import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * The file format of a cache entry: a header, and then the packed levels in pieces that each end in a checksum. Data is
 * verified as it is read, so opening an entry costs the same whatever its size.
 *
 * @param name the entry's file name, which goes into every checksum
 */
record EntryLayout(String name, CookedMetadata metadata) {
    /** Raise this whenever the layout changes, or cooking gives other bytes than it did. */
    static final int VERSION = 4;

    static final int HEADER_BYTES = 48;
    static final int PIECE_BYTES = 1 << 14;
    static final int CHECKSUM_BYTES = 4;

    private static final byte[] MAGIC = "MIPSCOPE".getBytes(StandardCharsets.US_ASCII);

    // The byte offsets of the header's fields. The magic and the version come first, and the format's name follows
    // MIP_COUNT.
    private static final int WIDTH = 12;
    private static final int HEIGHT = 16;
    private static final int MIP_COUNT = 20;
    private static final int GL_TARGET = 36;
    private static final int LAST_LAYER = 38;
    private static final int RMS_ERROR = 40;
    private static final int WORST_ERROR = 44;
    private static final int HAS_ALPHA = 46;
    private static final int CURED_BY_BC7 = 47;

    static Optional<EntryLayout> parse(String name, ByteBuffer header) {
        header.order(ByteOrder.LITTLE_ENDIAN);

        int glTarget = header.getChar(GL_TARGET);
        MipChain shape;
        try {
            // Any other target is refused below, where the header is compared with a well-formed one.
            Layers layers = glTarget == TextureShape.ARRAY.glTarget()
                    ? Layers.array(header.getChar(LAST_LAYER) + 1)
                    : glTarget == TextureShape.CUBE.glTarget() ? Layers.CUBE : Layers.FLAT;
            shape = new MipChain(
                            TextureFormat.RGBA8, header.getInt(WIDTH), header.getInt(HEIGHT), header.getInt(MIP_COUNT))
                    .withLayers(layers);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
        CompressionError error = new CompressionError(
                header.getFloat(RMS_ERROR), header.getChar(WORST_ERROR), header.get(CURED_BY_BC7) != 0);
        // The format is the one for which writing the header gives the same bytes. That checks the magic and the
        // version too.
        return Arrays.stream(TextureFormat.values())
                .map(shape::withFormat)
                .map(chain -> new EntryLayout(name, new CookedMetadata(chain, header.get(HAS_ALPHA) != 0, error)))
                .filter(layout -> ByteBuffer.wrap(layout.header()).equals(header))
                .findFirst();
    }

    MipChain chain() {
        return metadata.chain();
    }

    byte[] header() {
        MipChain chain = chain();
        int glTarget =
                chain.layers().equals(Layers.FLAT) ? 0 : chain.layers().shape().glTarget();
        return ByteBuffer.allocate(HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .putInt(VERSION)
                .putInt(chain.width())
                .putInt(chain.height())
                .putInt(chain.mipCount())
                .put(chain.format().name().getBytes(StandardCharsets.US_ASCII))
                .putFloat(RMS_ERROR, metadata.error().rms())
                .putChar(WORST_ERROR, (char) metadata.error().worst())
                .put(HAS_ALPHA, (byte) (metadata.hasAlpha() ? 1 : 0))
                .put(CURED_BY_BC7, (byte) (metadata.error().isCuredByBc7() ? 1 : 0))
                .putChar(GL_TARGET, (char) glTarget)
                .putChar(LAST_LAYER, (char) (chain.layers().count() - 1))
                .array();
    }

    int pieceCount() {
        return (int) ((chain().sizeBytes() + PIECE_BYTES - 1) / PIECE_BYTES);
    }

    /** Returns a piece's offset in the file. For {@link #pieceCount}, that is the file's size. */
    long offsetBytes(int piece) {
        return HEADER_BYTES + Math.min((long) piece * PIECE_BYTES, chain().sizeBytes()) + (long) piece * CHECKSUM_BYTES;
    }

    /** Checksums a piece with the entry's name, header and the piece's index, so that a misplaced piece fails. */
    int checksum(int piece, ByteBuffer data) {
        CRC32C checksum = new CRC32C();
        checksum.update(name.getBytes(StandardCharsets.US_ASCII));
        checksum.update(header());
        checksum.update(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, piece));
        checksum.update(data.duplicate());
        return (int) checksum.getValue();
    }
}
