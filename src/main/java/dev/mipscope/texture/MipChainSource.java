package dev.mipscope.texture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Where a texture's levels are read from. Holds no open file between reads, and any thread may read at any time. */
public interface MipChainSource {
    MipChain chain();

    /** Returns whether the colour channels are sRGB-encoded. */
    boolean isSrgb();

    /** Returns the name of the file that the user knows this texture by, for messages. */
    String origin();

    /**
     * Returns the error of compressing the largest level, or empty if that is unknown because the file came compressed.
     */
    default Optional<CompressionError> compressionError() {
        return chain().format().isCompressed() ? Optional.empty() : Optional.of(CompressionError.NONE);
    }

    /**
     * Returns whether cooking left the image uncompressed, although compression was asked for, because it looks like a
     * palette or a lookup table, which compression would ruin.
     */
    default boolean isKeptAsPalette() {
        return false;
    }

    /** Returns whether the source only stands for a texture, as in a replay, so that nothing need be read or uploaded. */
    default boolean isSimulated() {
        return false;
    }

    /**
     * Fills what remains of {@code destination} from an offset in the packed chain, whose layout {@link MipChain}
     * describes. A range may span levels. The destination can be write-only GPU memory, so it is never read back.
     *
     * @throws IOException with a message that names the file and the cause, also when the file is no longer the one
     *     that was opened
     */
    void read(long offsetBytes, ByteBuffer destination) throws IOException;
}
