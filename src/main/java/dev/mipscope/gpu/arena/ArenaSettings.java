package dev.mipscope.gpu.arena;

import dev.mipscope.base.Units;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.gpu.resource.BufferDesc.Placement;

/**
 * The buffer arena's settings.
 *
 * @param sizeBytes the size of the block to request; 0 uses only ordinary buffers
 * @param placement the kind of memory to ask for
 * @param defragBytesPerFrame the most that compaction moves in a frame
 * @param defragThreshold the fragmentation, 0 to 1, above which compaction starts automatically
 */
public record ArenaSettings(int sizeBytes, Placement placement, int defragBytesPerFrame, double defragThreshold) {
    /** A read or write frequency above this counts as often. */
    private static final double OFTEN = 0.25;

    private static final double HIGH_PRIORITY = 0.75;

    public static ArenaSettings of(Config config) {
        return new ArenaSettings(
                (int) (config.get(Settings.ARENA_SIZE) * Units.MB),
                placementFor(
                        config.get(Settings.ARENA_READ_FREQUENCY),
                        config.get(Settings.ARENA_WRITE_FREQUENCY),
                        config.get(Settings.ARENA_PRIORITY)),
                (int) (config.get(Settings.MAX_DEFRAG_PER_FRAME) * Units.MB),
                config.get(Settings.ARENA_DEFRAG_THRESHOLD) / 100);
    }

    /** Chooses the kind of memory from three hints, each from 0 to 1. */
    static Placement placementFor(double readFrequency, double writeFrequency, double priority) {
        if (readFrequency > OFTEN) {
            return Placement.SYSTEM;
        }
        return priority > HIGH_PRIORITY && writeFrequency <= OFTEN ? Placement.DEVICE_LOCAL : Placement.HOST_VISIBLE;
    }

    boolean asksForSameBlock(ArenaSettings other) {
        return sizeBytes == other.sizeBytes && placement == other.placement;
    }
}
