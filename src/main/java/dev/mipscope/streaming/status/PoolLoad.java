package dev.mipscope.streaming.status;

import dev.mipscope.streaming.journal.Budget;

/**
 * The few totals that are cheap enough to read in every frame.
 *
 * @param demandBytes what streaming textures want before the budget, plus what the non-streaming ones take
 * @param uploadedBytes the bytes uploaded in the last second
 */
public record PoolLoad(Budget budget, long usedBytes, long demandBytes, long uploadedBytes) {}
