package dev.mipscope.streaming.status;

import dev.mipscope.streaming.journal.Budget;

/**
 * The few totals of the pool that are cheap enough to read in every frame.
 *
 * @param demandBytes what streaming textures would hold in an unlimited pool, plus what the non-streaming ones take
 * @param uploadBytesPerSecond the bytes uploaded in the last second
 */
public record PoolLoad(Budget budget, long usedBytes, long demandBytes, long uploadBytesPerSecond) {}
