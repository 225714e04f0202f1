package dev.mipscope.app.inspector;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Mip levels in a GPU's format, which the texture viewer's worker thread reads. */
interface StoredTexels {
    /** A texture as it was cooked. Two are equal only while they read the very same source. */
    final class Cooked implements StoredTexels {
        private final MipChainSource source;

        Cooked(MipChainSource source) {
            this.source = source;
        }

        @Override
        public MipChain chain() {
            return source.chain();
        }

        @Override
        public void read(int level, int offsetBytes, ByteBuffer destination) throws IOException {
            source.read(chain().levelOffsetBytes(level) + offsetBytes, destination);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cooked cooked && cooked.source == source;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(source);
        }
    }

    MipChain chain() throws IOException;

    /** Fills the buffer from an offset within a level. */
    void read(int level, int offsetBytes, ByteBuffer destination) throws IOException;
}
