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
 * @param levelOffsetsBytes where each layer of each level lies in the file, in the packed chain's order
 */
record FileMipSource(MipChain chain, boolean isSrgb, ImageBytes file, List<Long> levelOffsetsBytes)
        implements MipChainSource {
    @Override
    public String origin() {
        return file.source().origin().toString();
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        Objects.checkFromIndexSize(offsetBytes, destination.remaining(), chain.sizeBytes());
        int layers = chain.layers().count();
        int level = 0;
        while (level + 1 < chain.mipCount() && chain.levelOffsetBytes(level + 1) <= offsetBytes) {
            level++;
        }
        long withinLevel = offsetBytes - chain.levelOffsetBytes(level);
        int image = level * layers + (int) (withinLevel / chain.layerBytes(level));
        long skippedBytes = withinLevel % chain.layerBytes(level);
        while (destination.hasRemaining()) {
            long start = levelOffsetsBytes.get(image) + skippedBytes;
            long end = start - skippedBytes;
            // An image here is one layer of one level. Images that follow each other in the file, as the levels of a
            // DDS do, are fetched in one read.
            do {
                end += chain.layerBytes(image++ / layers);
            } while (end - start < destination.remaining() && levelOffsetsBytes.get(image) == end);
            int count = (int) Math.min(destination.remaining(), end - start);
            try {
                file.read(start, destination.slice(destination.position(), count));
            } catch (ImageException e) {
                throw new IOException(file.source().describe() + ": " + FileFaults.cause(e) + ".", e);
            }
            destination.position(destination.position() + count);
            skippedBytes = 0;
        }
    }
}
