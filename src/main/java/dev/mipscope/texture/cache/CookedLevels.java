package dev.mipscope.texture.cache;

import dev.mipscope.texture.texel.MipLevelData;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A mip chain that has just been cooked. {@code levels} has every layer of the largest level first, and then those of
 * each smaller level.
 */
public record CookedLevels(CookedMetadata metadata, List<MipLevelData> levels) {
    /** Copies the packed chain into a buffer, and returns the buffer. */
    public ByteBuffer copyTo(ByteBuffer destination) {
        levels.forEach(level -> destination.put(level.data().duplicate()));
        return destination;
    }

    public int sizeBytes() {
        return Math.toIntExact(metadata.chain().sizeBytes());
    }
}
