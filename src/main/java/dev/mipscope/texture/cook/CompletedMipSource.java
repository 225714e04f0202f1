package dev.mipscope.texture.cook;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A file's own levels, which stream from where they lie, followed by the smaller ones that were made for it. */
record CompletedMipSource(MipChainSource own, MipChainSource made) implements MipChainSource {
    @Override
    public MipChain chain() {
        return own.chain().completed();
    }

    @Override
    public boolean isSrgb() {
        return own.isSrgb();
    }

    @Override
    public String origin() {
        return own.origin();
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        long ownBytes = own.chain().sizeBytes();
        int count = (int) Math.max(0, Math.min(destination.remaining(), ownBytes - offsetBytes));
        if (count > 0) {
            own.read(offsetBytes, destination.slice(destination.position(), count));
            destination.position(destination.position() + count);
        }
        if (destination.hasRemaining()) {
            made.read(offsetBytes + count - ownBytes, destination);
        }
    }
}
