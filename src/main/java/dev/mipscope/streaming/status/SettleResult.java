package dev.mipscope.streaming.status;

import dev.mipscope.api.StreamResult;

/**
 * The result of waiting for streaming to settle, as {@code StreamAllResources} does.
 *
 * @param texturesStreamed how many textures gained mips
 * @param streamedInBytes the size of the levels that they gained
 */
public record SettleResult(StreamResult outcome, double seconds, int texturesStreamed, long streamedInBytes) {}
