package dev.mipscope.texture.pack;

import dev.mipscope.base.FileFaults;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A mip chain that streams from its file in a pack. */
record PackedMipSource(PackFiles files, String fileName, PlainKtx layout, boolean isSrgb, boolean isKeptAsPalette)
        implements MipChainSource {
    @Override
    public MipChain chain() {
        return layout.chain();
    }

    @Override
    public String origin() {
        return files.describe(fileName);
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        MipChain chain = chain();
        Objects.checkFromIndexSize(offsetBytes, destination.remaining(), chain.sizeBytes());
        long endBytes = offsetBytes + destination.remaining();
        // The smallest level comes first in the file, and a stream of an archive can only go forwards.
        for (int level = chain.mipCount() - 1; level >= 0; level--) {
            long levelStart = chain.levelOffsetBytes(level);
            long from = Math.max(offsetBytes, levelStart);
            long to = Math.min(endBytes, levelStart + chain.levelBytes(level));
            if (from < to) {
                ByteBuffer part =
                        destination.slice(destination.position() + (int) (from - offsetBytes), (int) (to - from));
                try {
                    files.read(fileName, layout.levelOffsetsBytes().get(level) + from - levelStart, part);
                } catch (IOException e) {
                    throw new IOException(origin() + ": " + FileFaults.cause(e) + ".", e);
                }
            }
        }
        destination.position(destination.limit());
    }
}
