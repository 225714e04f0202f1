package dev.mipscope.gpu.arena;

import dev.mipscope.base.Units;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.memory.OffsetAllocator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The one large vertex buffer of a {@link BufferArena}, and the ranges that are allocated in it. */
final class ArenaBlock {
    /** Ranges are not padded, so meshes of one format lie whole vertices apart and their draws can be batched. */
    private static final int UNIT_BYTES = Float.BYTES;

    private static final int SMALLEST_RETRY_BYTES = Units.MB;

    /** An allocated range. One without a mesh is held until the GPU has finished with its old content. */
    static final class Range {
        /** The range's handle in the block's {@link OffsetAllocator}. */
        final int allocation;

        int offsetBytes;
        int sizeBytes;

        @Nullable
        VertexAllocation mesh;

        /** Increases when the range is retired or taken over by compaction, which cancels any pending release. */
        private int epoch;

        private Range(int allocation) {
            this.allocation = allocation;
        }

        int endBytes() {
            return offsetBytes + sizeBytes;
        }
    }

    final BufferHandle buffer;
    final BufferDesc.Placement placement;
    private final Gpu gpu;
    private final OffsetAllocator allocator;
    private final NavigableMap<Integer, Range> byOffset = new TreeMap<>();
    private long releases;

    private ArenaBlock(Gpu gpu, BufferDesc desc) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.buffer = gpu.device().createBuffer(desc);
        this.placement = desc.placement();
        this.allocator = new OffsetAllocator(desc.sizeBytes() / UNIT_BYTES);
    }

    /**
     * Creates a block, halving the size after each failed allocation, down to 1 MB. Returns null if the size is 0 or
     * all attempts fail.
     */
    static @Nullable ArenaBlock create(Gpu gpu, int sizeBytes, BufferDesc.Placement placement) {
        if (sizeBytes < UNIT_BYTES) {
            return null;
        }
        try {
            return new ArenaBlock(gpu, BufferDesc.managed("buffer arena", sizeBytes & -UNIT_BYTES, placement));
        } catch (OutOfDeviceMemoryException refused) {
            return sizeBytes / 2 < SMALLEST_RETRY_BYTES ? null : create(gpu, sizeBytes / 2, placement);
        }
    }

    /** Returns a new range, or null when there is no room. */
    @Nullable
    Range allocate(int sizeBytes) {
        return toRange(allocator.allocate((sizeBytes - 1) / UNIT_BYTES + 1));
    }

    /** Frees a range once the GPU has passed the fence of its last use. */
    void retire(Range range, long lastUseFence) {
        range.mesh = null;
        int epoch = ++range.epoch;
        gpu.timeline().retire(lastUseFence, () -> {
            if (range.epoch == epoch) {
                byOffset.remove(range.offsetBytes);
                allocator.free(range.allocation);
                releases++;
            }
        });
    }

    /** Returns the first allocated range at or above an offset, or null. */
    @Nullable
    Range firstRangeFrom(int offsetBytes) {
        Map.Entry<Integer, Range> entry = byOffset.ceilingEntry(offsetBytes);
        return entry == null ? null : entry.getValue();
    }

    /** Allocates all the free space directly below a range, and returns null if there is none. */
    @Nullable
    Range allocateHoleBelow(Range range) {
        return toRange(allocator.allocateBefore(range.allocation));
    }

    /** Merges two adjacent ranges that hold no mesh. The caller must retire the result. */
    Range join(@Nullable Range lower, Range upper) {
        upper.epoch++;
        if (lower == null) {
            return upper;
        }
        byOffset.remove(upper.offsetBytes);
        allocator.join(lower.allocation, upper.allocation);
        lower.sizeBytes += upper.sizeBytes;
        return lower;
    }

    /** Swaps the positions of two adjacent ranges without copying any data. */
    void swap(Range lower, Range upper) {
        byOffset.remove(upper.offsetBytes);
        allocator.swap(lower.allocation, upper.allocation);
        place(upper);
        place(lower);
    }

    List<ArenaRange> ranges() {
        return byOffset.values().stream()
                .map(range -> new ArenaRange(range.offsetBytes, range.sizeBytes, range.mesh != null))
                .toList();
    }

    /** Returns how many ranges have been freed so far. */
    long releases() {
        return releases;
    }

    int capacityBytes() {
        return allocator.capacity() * UNIT_BYTES;
    }

    int freeBytes() {
        return (allocator.capacity() - allocator.used()) * UNIT_BYTES;
    }

    int largestFreeBytes() {
        return allocator.largestFree() * UNIT_BYTES;
    }

    void destroyBehindFence() {
        gpu.destroyBehindFence(buffer);
    }

    private @Nullable Range toRange(int allocation) {
        if (allocation == OffsetAllocator.NONE) {
            return null;
        }
        Range range = new Range(allocation);
        range.sizeBytes = allocator.size(allocation) * UNIT_BYTES;
        place(range);
        return range;
    }

    private void place(Range range) {
        range.offsetBytes = allocator.offset(range.allocation) * UNIT_BYTES;
        byOffset.put(range.offsetBytes, range);
    }
}
