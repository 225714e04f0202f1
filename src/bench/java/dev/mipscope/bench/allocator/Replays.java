package dev.mipscope.bench.allocator;

import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.util.vma.Vma.nvmaVirtualAllocate;
import static org.lwjgl.util.vma.Vma.vmaClearVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaCreateVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaDestroyVirtualBlock;
import static org.lwjgl.util.vma.Vma.vmaGetVirtualBlockStatistics;
import static org.lwjgl.util.vma.Vma.vmaVirtualFree;

import dev.mipscope.memory.OffsetAllocator;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.vma.VmaStatistics;
import org.lwjgl.util.vma.VmaVirtualAllocationCreateInfo;
import org.lwjgl.util.vma.VmaVirtualBlockCreateInfo;

/** Replays a {@link Workload} on each allocator. Both fetch each allocation's offset, and skip the free of one that failed. */
final class Replays {
    /**
     * The state of the block after the last step.
     *
     * @param highestEnd the furthest that any allocation reached
     */
    record FinalState(int failures, long used, long highestEnd) {}

    private Replays() {}

    static FinalState ours(Workload workload) {
        OffsetAllocator allocator = new OffsetAllocator(Workload.CAPACITY);
        int[] held = new int[workload.slotCount];
        int failures = 0;
        long highestEnd = 0;
        for (int step = 0; step < workload.slots.length; step++) {
            int slot = workload.slots[step];
            int size = workload.sizes[step];
            if (size > 0) {
                held[slot] = allocator.allocate(size);
                if (held[slot] == OffsetAllocator.NONE) {
                    failures++;
                } else {
                    highestEnd = Math.max(highestEnd, allocator.offset(held[slot]) + size);
                }
            } else if (held[slot] != OffsetAllocator.NONE) {
                allocator.free(held[slot]);
            }
        }
        return new FinalState(failures, allocator.used(), highestEnd);
    }

    /** VMA is called through LWJGL's unchecked functions, with one request that is reused. */
    static FinalState vma(Workload workload) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            if (vmaCreateVirtualBlock(VmaVirtualBlockCreateInfo.calloc(stack).size(Workload.CAPACITY), handle) != 0) {
                throw new IllegalStateException("VMA made no virtual block");
            }
            long block = handle.get(0);
            long request = VmaVirtualAllocationCreateInfo.calloc(stack).address();
            long offset = stack.nmalloc(Long.BYTES, Long.BYTES);
            long[] held = new long[workload.slotCount];
            int failures = 0;
            long highestEnd = 0;
            for (int step = 0; step < workload.slots.length; step++) {
                int slot = workload.slots[step];
                int size = workload.sizes[step];
                if (size > 0) {
                    VmaVirtualAllocationCreateInfo.nsize(request, size);
                    if (nvmaVirtualAllocate(block, request, handle.address(), offset) != 0) {
                        held[slot] = NULL;
                        failures++;
                    } else {
                        held[slot] = handle.get(0);
                        highestEnd = Math.max(highestEnd, MemoryUtil.memGetLong(offset) + size);
                    }
                } else if (held[slot] != NULL) {
                    vmaVirtualFree(block, held[slot]);
                }
            }
            VmaStatistics statistics = VmaStatistics.calloc(stack);
            vmaGetVirtualBlockStatistics(block, statistics);
            vmaClearVirtualBlock(block);
            vmaDestroyVirtualBlock(block);
            return new FinalState(failures, statistics.allocationBytes(), highestEnd);
        }
    }
}
