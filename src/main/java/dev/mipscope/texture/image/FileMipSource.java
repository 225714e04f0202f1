package dev.mipscope.texture.image;

import dev.mipscope.base.FileFaults;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.texel.ImageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * A mip chain that streams directly from its DDS or KTX file.
 *
 * @param description the file's name in error messages
 */
record FileMipSource(
        MipChain chain,
        boolean isSrgb,
        String origin,
        String description,
        ImageBytes file,
        List<Long> levelOffsetsBytes)
        implements MipChainSource {
    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        Objects.checkFromIndexSize(offsetBytes, destination.remaining(), chain.sizeBytes());
        long offset = offsetBytes;
        for (int level = 0; destination.hasRemaining(); level++) {
            long shift = shiftBytes(level);
            long end = chain.levelOffsetBytes(level) + chain.levelBytes(level);
            // Levels that follow each other in the file, as in a DDS, are one read.
            if (offset < end && (level + 1 == chain.mipCount() || shiftBytes(level + 1) != shift)) {
                int count = (int) Math.min(destination.remaining(), end - offset);
                try {
                    file.read(offset + shift, destination.slice(destination.position(), count));
                } catch (ImageException e) {
                    throw new IOException(description + ": " + FileFaults.cause(e) + ".", e);
                }
                destination.position(destination.position() + count);
                offset += count;
            }
        }
    }

    private long shiftBytes(int level) {
        return levelOffsetsBytes.get(level) - chain.levelOffsetBytes(level);
    }
}
