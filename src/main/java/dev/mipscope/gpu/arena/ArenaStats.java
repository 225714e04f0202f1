package dev.mipscope.gpu.arena;

/**
 * The statistics of the buffer arena, whose block is the one large buffer that meshes' vertices share. Totals count
 * from the arena's creation.
 *
 * @param requestedBytes the block's size as the settings ask for it
 * @param capacityBytes the block's size, which is less than requested if the device refused that; 0 without a block
 * @param usedBytes vertices inside the block
 * @param waitingBytes freed ranges whose fence has not passed
 * @param allocations meshes inside the block
 * @param fallbackBytes vertices in ordinary buffers, because the block had no room
 * @param fallbackBuffers how many meshes are in ordinary buffers
 * @param indexBytes indices, all of which are outside the block
 * @param writtenBytes vertices that the CPU has written
 * @param movedBytes vertices that the GPU has copied to compact the block
 * @param stalls how often the CPU waited for the GPU because the staging ring was full
 */
public record ArenaStats(
        Mode mode,
        long requestedBytes,
        long capacityBytes,
        long usedBytes,
        long waitingBytes,
        long largestFreeBytes,
        int allocations,
        long fallbackBytes,
        int fallbackBuffers,
        long indexBytes,
        long writtenBytes,
        long movedBytes,
        long stalls) {
    /** The kind of memory that the block is in, or why there is no block. */
    public enum Mode {
        HOST_VISIBLE,
        DEVICE_LOCAL,
        SYSTEM_MEMORY,
        /** There is no block, so every mesh has an ordinary buffer. */
        BUFFERS,
        /** No mesh has needed the arena yet, so nothing has been allocated for it. */
        UNUSED
    }

    public long freeBytes() {
        return capacityBytes - usedBytes - waitingBytes;
    }

    /** Returns the share of the free bytes, 0 to 1, that lies outside the largest free range. */
    public double fragmentation() {
        return freeBytes() == 0 ? 0 : 1 - (double) largestFreeBytes / freeBytes();
    }
}
