package dev.mipscope.streaming.status;

import dev.mipscope.streaming.journal.Budget;

/**
 * The pool's accounts and the latest plan's totals.
 *
 * @param poolUsedBytes all storage that exists: what textures hold, what is being filled, and what waits for a fence
 * @param streamingBytes what streaming textures hold
 * @param missingBytes what non-streaming textures lack because the pool has no room for them
 * @param refusedBytes what textures want and lack because the GPU refused it
 * @param spareBytes the part of {@code streamingBytes} that nothing wants
 * @param wantedBytes what streaming textures would hold in an unlimited pool
 * @param demandBytes {@code wantedBytes} plus what the non-streaming textures need: the pool size, less the margin, at
 *     which every texture has the mips that it wants
 * @param overBudgetBytes how far {@code demandBytes} exceeds the pool less its margin, or {@code refusedBytes} if that
 *     is more
 * @param sourceBytes all mips of all textures, as cooked
 * @param shortTextures textures that hold fewer mips than they want
 * @param unreadableTextures textures whose file could not be opened or read
 * @param streamedInBytes the size of all levels that have become resident
 * @param streamedOutBytes the size of all levels that have been streamed out
 * @param ootmCount how often texture memory ran out: a tail found no room in the pool, or the GPU refused an allocation
 */
public record StreamingStats(
        Budget budget,
        long poolUsedBytes,
        long poolPeakBytes,
        long streamingBytes,
        long nonStreamingBytes,
        long missingBytes,
        long refusedBytes,
        long spareBytes,
        long wantedBytes,
        long demandBytes,
        long overBudgetBytes,
        long peakWantedBytes,
        long peakOverBudgetBytes,
        long sourceBytes,
        int streamingTextures,
        int nonStreamingTextures,
        int shortTextures,
        int unreadableTextures,
        int pendingRequests,
        long streamedInBytes,
        long streamedOutBytes,
        int ootmCount) {

    /** Storage that is being filled or waits for a fence. */
    public long inFlightBytes() {
        return poolUsedBytes - streamingBytes - nonStreamingBytes;
    }
}
