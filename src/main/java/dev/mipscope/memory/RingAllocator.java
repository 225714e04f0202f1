package dev.mipscope.memory;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A ring buffer of contiguous ranges, which may be released in any order but are reused oldest first. Not thread-safe.
 */
public final class RingAllocator {
    /** An allocated part of the ring. */
    public static final class Range {
        private final int offset;
        private final int end;
        private boolean released;

        private Range(int offset, int size) {
            this.offset = offset;
            this.end = offset + size;
        }

        public int offset() {
            return offset;
        }
    }

    private final int capacity;
    private final ArrayDeque<Range> ranges = new ArrayDeque<>();

    public RingAllocator(int capacity) {
        this.capacity = capacity;
    }

    /** Returns a contiguous range, or null if there is no room until older ranges are released. */
    public @Nullable Range allocate(int size) {
        if (size < 1 || size > capacity) {
            throw new IllegalArgumentException("size=" + size + " capacity=" + capacity);
        }
        int offset = 0;
        if (!ranges.isEmpty()) {
            int oldest = ranges.getFirst().offset;
            int head = ranges.getLast().end;
            boolean wrapped = head <= oldest;
            if (size <= (wrapped ? oldest : capacity) - head) {
                offset = head;
            } else if (wrapped || size > oldest) {
                return null;
            }
        }
        Range range = new Range(offset, size);
        ranges.addLast(range);
        return range;
    }

    public void release(Range range) {
        if (range.released) {
            throw new IllegalStateException("released twice: offset=" + range.offset);
        }
        range.released = true;
        while (!ranges.isEmpty() && ranges.getFirst().released) {
            ranges.removeFirst();
        }
    }
}
