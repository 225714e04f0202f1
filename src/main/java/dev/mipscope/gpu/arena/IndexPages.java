package dev.mipscope.gpu.arena;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.memory.OffsetAllocator;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Holds meshes' indices outside the arena's block, in system-memory buffers that are destroyed once empty. */
final class IndexPages {
    private static final int PAGE_INDICES = 1 << 18;

    private static final int LARGEST_EXPECTED_PAGE_INDICES = 1 << 22;

    private record Page(BufferHandle buffer, OffsetAllocator allocator) {}

    /** The indices of one mesh, and their place in a page. They never move. */
    static final class IndexRange {
        final BufferHandle buffer;
        final int firstIndex;
        private final Page page;

        /** The range's handle in its page's {@link OffsetAllocator}. */
        private final int allocation;

        private final int[] indices;

        private IndexRange(Page page, int allocation, int[] indices) {
            this.buffer = page.buffer();
            this.firstIndex = page.allocator().offset(allocation);
            this.page = page;
            this.allocation = allocation;
            this.indices = indices;
        }
    }

    private final Gpu gpu;
    private final List<Page> pages = new ArrayList<>();
    private final Set<IndexRange> ranges = new LinkedHashSet<>();
    private long expectedIndices;

    IndexPages(Gpu gpu) {
        this.gpu = gpu;
    }

    /** Makes the next page large enough for so many indices, within a limit. */
    void expect(long indexCount) {
        expectedIndices = indexCount;
    }

    IndexRange add(int[] indices) throws OutOfDeviceMemoryException {
        IndexRange range = place(indices);
        expectedIndices = Math.max(0, expectedIndices - indices.length);
        ranges.add(range);
        write(range);
        return range;
    }

    void free(IndexRange range, long lastUseFence) {
        ranges.remove(range);
        gpu.timeline().retire(lastUseFence, () -> {
            range.page.allocator().free(range.allocation);
            if (range.page.allocator().allocationCount() == 0) {
                pages.remove(range.page);
                gpu.device().destroy(range.buffer);
            }
        });
    }

    /** Writes all indices again, after a device reset. */
    void rewrite() {
        ranges.forEach(this::write);
    }

    long usedBytes() {
        return ranges.stream().mapToLong(range -> (long) range.indices.length).sum() * Integer.BYTES;
    }

    private IndexRange place(int[] indices) throws OutOfDeviceMemoryException {
        int count = Math.max(1, indices.length);
        for (Page page : pages) {
            int allocation = page.allocator().allocate(count);
            if (allocation != OffsetAllocator.NONE) {
                return new IndexRange(page, allocation, indices);
            }
        }
        Page page = addPage(Math.max(PAGE_INDICES, count));
        return new IndexRange(page, page.allocator().allocate(count), indices);
    }

    private Page addPage(int minIndices) throws OutOfDeviceMemoryException {
        int wantedIndices = (int) Math.min(expectedIndices, LARGEST_EXPECTED_PAGE_INDICES);
        if (wantedIndices > minIndices) {
            try {
                return createPage(wantedIndices);
            } catch (OutOfDeviceMemoryException refused) {
                expectedIndices = 0;
            }
        }
        return createPage(minIndices);
    }

    private Page createPage(int capacity) throws OutOfDeviceMemoryException {
        if (capacity > Integer.MAX_VALUE / Integer.BYTES) {
            throw new OutOfDeviceMemoryException("indices", (long) capacity * Integer.BYTES);
        }
        BufferDesc desc = BufferDesc.managed("indices", capacity * Integer.BYTES, BufferDesc.Placement.SYSTEM);
        Page page = new Page(gpu.device().createBuffer(desc), new OffsetAllocator(capacity));
        pages.add(page);
        return page;
    }

    private void write(IndexRange range) {
        gpu.write(range.buffer, range.firstIndex * Integer.BYTES, range.indices.length * Integer.BYTES)
                .put(range.indices);
    }
}
