package dev.mipscope.texture.texel;

import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;

/**
 * A block-compressed source that is decoded as it is read, for a driver that cannot sample its format. Its chain is the
 * decoded one, so the pool is charged what the driver really holds.
 */
public record DecodedMipSource(MipChainSource stored) implements MipChainSource {
    @Override
    public MipChain chain() {
        MipChain chain = stored.chain();
        return chain.withFormat(chain.format().decoded());
    }

    @Override
    public boolean isSrgb() {
        return stored.isSrgb();
    }

    @Override
    public Optional<CompressionError> compressionError() {
        return stored.compressionError();
    }

    @Override
    public String origin() {
        return stored.origin();
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        MipChain chain = chain();
        Objects.checkFromIndexSize(offsetBytes, destination.remaining(), chain.sizeBytes());
        long offset = offsetBytes;
        for (int image = 0; destination.hasRemaining(); image++) {
            int level = image / chain.layers().count();
            int layer = image % chain.layers().count();
            long withinBytes = offset - chain.levelOffsetBytes(level) - layer * chain.layerBytes(level);
            long countBytes = Math.min(destination.remaining(), chain.layerBytes(level) - withinBytes);
            if (countBytes > 0) {
                decodeRange(level, layer, withinBytes, (int) countBytes, destination);
                offset += countBytes;
            }
        }
    }

    /** Decodes the rows of blocks that hold a range of a decoded level's layer, and puts that range in the destination. */
    private void decodeRange(int level, int layer, long withinBytes, int countBytes, ByteBuffer destination)
            throws IOException {
        MipChain to = chain();
        int side = stored.chain().format().blockSide();
        long stripBytes = (long) side * to.rowBytes(level);
        int firstStrip = (int) (withinBytes / stripBytes);
        int strips = (int) ((withinBytes + countBytes - 1) / stripBytes) - firstStrip + 1;
        int rows = Math.min(side * strips, to.levelHeight(level) - side * firstStrip);
        try (MipLevelData texels = DecodedRows.read(stored, level, layer, side * firstStrip, rows)) {
            destination.put(texels.data().slice((int) (withinBytes - firstStrip * stripBytes), countBytes));
        }
    }
}
