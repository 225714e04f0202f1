package dev.mipscope.gpu.arena;

import dev.mipscope.config.Config;
import dev.mipscope.gpu.Gpu;

/** Makes arenas that have the default settings apart from their size. */
public final class Arenas {
    private Arenas() {}

    public static ArenaSettings settings(int sizeBytes) {
        ArenaSettings defaults = ArenaSettings.of(Config.defaults());
        return new ArenaSettings(
                sizeBytes, defaults.placement(), defaults.defragBytesPerFrame(), defaults.defragThreshold());
    }

    public static BufferArena open(Gpu gpu, int sizeBytes) {
        BufferArena arena = new BufferArena(gpu, settings(sizeBytes));
        arena.open();
        return arena;
    }
}
