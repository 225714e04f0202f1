package dev.mipscope.gpu.device;

/**
 * How many meshes and other evictable resources are on the GPU and off it, and how often they have moved.
 *
 * @param budgetBytes 0 for no limit
 * @param loads how many times a resource has been put on the GPU
 */
public record ResidencyStats(
        long budgetBytes,
        long residentBytes,
        int residentCount,
        long evictedBytes,
        int evictedCount,
        long loads,
        long evictions) {}
