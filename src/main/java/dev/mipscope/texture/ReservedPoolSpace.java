package dev.mipscope.texture;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Reserves pool space for a texture that the host manages itself. It is planned, listed and traced as a non-streaming
 * texture, but has no texels.
 */
public record ReservedPoolSpace(MipChain chain) implements MipChainSource {
    private static final int TEXEL_BYTES = 4;
    private static final long MAX_BYTES = (long) MipChain.MAX_SIDE * MipChain.MAX_SIDE * TEXEL_BYTES;

    /** Reserves the size as one nearly square RGBA8 level. */
    public static ReservedPoolSpace of(long sizeBytes) {
        if (sizeBytes < 1 || sizeBytes > MAX_BYTES) {
            throw new IllegalArgumentException("sizeBytes=" + sizeBytes + " must be from 1 to " + MAX_BYTES);
        }
        double texels = Math.ceil((double) sizeBytes / TEXEL_BYTES);
        // A width that is a power of two divides the usual sizes, which are then not rounded up.
        int width = Integer.highestOneBit(2 * (int) Math.ceil(Math.sqrt(texels)) - 1);
        return new ReservedPoolSpace(new MipChain(TextureFormat.RGBA8, width, (int) Math.ceil(texels / width), 1));
    }

    @Override
    public boolean isSrgb() {
        return false;
    }

    @Override
    public String origin() {
        return "the host";
    }

    @Override
    public void read(long offsetBytes, ByteBuffer destination) throws IOException {
        throw new IOException("reserved room has no texels");
    }
}
