package dev.mipscope.streaming.status;

import dev.mipscope.api.StreamResult;

/**
 * How a blocking stream-in ended.
 *
 * @param texturesStreamed how many textures gained mips
 * @param streamedInBytes the size of the levels that they gained
 */
public record SettleResult(StreamResult outcome, double seconds, int texturesStreamed, long streamedInBytes) {}
