package dev.mipscope.bench.town;

import dev.mipscope.api.MipSource;
import dev.mipscope.texture.MipChain;
import java.nio.ByteBuffer;

/** A host's source whose levels cost nothing to read. {@code beforeLargestLevel} runs before level 0 is read, and may block. */
record BlankSource(int width, int height, int mipCount, Format format, Runnable beforeLargestLevel)
        implements MipSource {
    BlankSource(MipChain chain, Runnable beforeLargestLevel) {
        this(
                chain.width(),
                chain.height(),
                chain.mipCount(),
                Format.valueOf(chain.format().name()),
                beforeLargestLevel);
    }

    @Override
    public void read(int level, ByteBuffer destination) {
        if (level == 0) {
            beforeLargestLevel.run();
        }
        destination.position(destination.limit());
    }
}
