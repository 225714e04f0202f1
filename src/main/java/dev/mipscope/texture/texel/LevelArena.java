package dev.mipscope.texture.texel;

import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;

/** Allocates the levels that one job needs, and frees them all at its end. Used by one thread. */
public final class LevelArena implements AutoCloseable {
    private final List<MipLevelData> allocated = new ArrayList<>();

    /** Returns every layer of every level of a chain, uninitialised. The largest level's layers come first. */
    public List<MipLevelData> allocate(MipChain chain) {
        int first = allocated.size();
        for (int i = 0; i < chain.mipCount() * chain.layers().count(); i++) {
            allocated.add(MipLevelData.allocate(chain, i / chain.layers().count()));
        }
        return List.copyOf(allocated.subList(first, allocated.size()));
    }

    @Override
    public void close() {
        allocated.forEach(MipLevelData::close);
    }
}
