package dev.mipscope.streaming.policy;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Stands in for an image that could not be opened, so that its texture is still drawn, listed and explained. */
public record UnreadableSource(String origin, String message) implements MipChainSource {
    @Override
    public MipChain chain() {
        return new MipChain(TextureFormat.RGBA8, 1, 1, 1);
    }

    @Override
    public boolean isSrgb() {
        return false;
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        throw new IOException(message);
    }
}
