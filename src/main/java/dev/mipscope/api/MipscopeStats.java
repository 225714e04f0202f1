package dev.mipscope.api;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * The figures of {@code Stat Streaming}, under their JSON names. Those that need counted pixels are empty while there are
 * none. Peaks, minimums, means and totals run from the start or the last {@code ResetStats}. Only Mipscope constructs this,
 * so later releases may add figures.
 *
 * @param poolSizeBytes the pool's limit, or 0 if it has none
 * @param poolUsedBytes all texture storage, including what is in flight
 * @param poolPeakBytes the most that has been used
 * @param streamingBytes what streaming textures hold
 * @param nonStreamingBytes what the other textures hold
 * @param wantedBytes what streaming textures want, whether or not it fits in the pool
 * @param overBudgetBytes how far demand exceeds the pool less its margin
 * @param pendingRequests the transfers that are queued or under way
 * @param streamedInBytes all mips that have become resident
 * @param streamedOutBytes all mips that have been dropped
 * @param peakWantedBytes the most that has been wanted
 * @param peakOverBudgetBytes the most that demand has been over the budget
 * @param ootmCount how often a texture was out of texture memory, finding no room for mips that it must have
 * @param sharpPercent the share of textured pixels that have every allowed mip that they read
 * @param minSharpPercent the least {@code sharpPercent} so far
 * @param sourceSharpPercent like {@code sharpPercent}, but mips that settings withhold count as missing
 * @param visibleOverBudgetBytes the part of {@code overBudgetBytes} that visible pixels would read
 * @param meanSharpPercent the mean of {@code sharpPercent} over time, without idle time
 * @param neededBytes the least storage that makes every pixel sharp
 * @param memoryMarginBytes the part of the pool that is kept free for resizes
 * @param inFlightBytes storage that is being filled, or waits to be freed
 * @param spareBytes resident mips that nothing wants
 * @param missingBytes what non-streaming textures lack for want of room
 * @param streamingTextures how many textures stream
 * @param nonStreamingTextures how many textures do not
 * @param shortTextures how many textures hold fewer mips than they want
 * @param anisotropy the anisotropy that demand assumes
 * @param minSourceSharpPercent the least {@code sourceSharpPercent} so far
 * @param meanSourceSharpPercent the mean of {@code sourceSharpPercent} over time
 * @param sourceBytes all mips of all loaded textures, as cooked
 * @param refusedBytes what textures want and the GPU has refused
 * @param unreadableTextures how many textures could not be opened or read
 */
public record MipscopeStats(
        long poolSizeBytes,
        long poolUsedBytes,
        long poolPeakBytes,
        long streamingBytes,
        long nonStreamingBytes,
        long wantedBytes,
        long overBudgetBytes,
        int pendingRequests,
        long streamedInBytes,
        long streamedOutBytes,
        long peakWantedBytes,
        long peakOverBudgetBytes,
        int ootmCount,
        OptionalDouble sharpPercent,
        OptionalDouble minSharpPercent,
        OptionalDouble sourceSharpPercent,
        OptionalLong visibleOverBudgetBytes,
        OptionalDouble meanSharpPercent,
        OptionalLong neededBytes,
        long memoryMarginBytes,
        long inFlightBytes,
        long spareBytes,
        long missingBytes,
        int streamingTextures,
        int nonStreamingTextures,
        int shortTextures,
        int anisotropy,
        OptionalDouble minSourceSharpPercent,
        OptionalDouble meanSourceSharpPercent,
        long sourceBytes,
        long refusedBytes,
        int unreadableTextures) {}
