package dev.mipscope.memory;

import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Simulates a best-fit heap with byte granularity, so that holes form as they would in real memory. Unlike
 * {@link OffsetAllocator} it wastes nothing, so whatever fits by size fits after compaction. The heap's size is passed
 * to each call as {@code limitBytes}, and may change between calls. Not thread-safe.
 */
public final class ModelledHeap {
    /** An allocated range. Compaction changes its address. */
    public static final class Block {
        private final long sizeBytes;
        private long address;

        private Block(long address, long sizeBytes) {
            this.address = address;
            this.sizeBytes = sizeBytes;
        }

        public long address() {
            return address;
        }

        private long end() {
            return address + sizeBytes;
        }
    }

    /** How many blocks a compaction moved, and their total size. */
    public record Moves(int blocks, long bytes) {}

    private record Hole(long address, long sizeBytes) {}

    private NavigableMap<Long, Block> blocks = new TreeMap<>();
    private final NavigableSet<Hole> holes =
            new TreeSet<>(Comparator.comparingLong(Hole::sizeBytes).thenComparingLong(Hole::address));

    public boolean canPlace(long sizeBytes, long limitBytes) {
        return bestHole(sizeBytes, limitBytes) != null || sizeBytes <= limitBytes - top();
    }

    /** Allocates from the smallest hole that fits, or else from the top. Throws unless {@link #canPlace} is true. */
    public Block place(long sizeBytes, long limitBytes) {
        if (!canPlace(sizeBytes, limitBytes)) {
            throw new IllegalStateException("no hole for sizeBytes=" + sizeBytes + " limitBytes=" + limitBytes);
        }
        Hole hole = bestHole(sizeBytes, limitBytes);
        Block block = new Block(hole == null ? top() : hole.address(), sizeBytes);
        if (hole != null) {
            holes.remove(hole);
            addHole(block.end(), hole.address() + hole.sizeBytes());
        }
        blocks.put(block.address, block);
        return block;
    }

    public void free(Block block) {
        blocks.remove(block.address);
        Map.Entry<Long, Block> below = blocks.lowerEntry(block.address);
        Long above = blocks.higherKey(block.address);
        long start = below == null ? 0 : below.getValue().end();
        holes.remove(new Hole(start, block.address - start));
        if (above != null) {
            holes.remove(new Hole(block.end(), above - block.end()));
            addHole(start, above);
        }
    }

    /** Slides every block down, which leaves one free range at the top. */
    public Moves compact() {
        NavigableMap<Long, Block> packed = new TreeMap<>();
        long next = 0;
        int moved = 0;
        long movedBytes = 0;
        for (Block block : blocks.values()) {
            if (block.address != next) {
                block.address = next;
                moved++;
                movedBytes += block.sizeBytes;
            }
            packed.put(next, block);
            next = block.end();
        }
        blocks = packed;
        holes.clear();
        return new Moves(moved, movedBytes);
    }

    /** Returns the number of free ranges below the highest block. */
    public int holeCount() {
        return holes.size();
    }

    public long largestFreeBytes(long limitBytes) {
        return holes.stream()
                .mapToLong(hole -> Math.min(hole.sizeBytes(), limitBytes - hole.address()))
                .reduce(Math.max(0, limitBytes - top()), Math::max);
    }

    private @Nullable Hole bestHole(long sizeBytes, long limitBytes) {
        for (Hole hole : holes.tailSet(new Hole(0, sizeBytes), true)) {
            if (sizeBytes <= limitBytes - hole.address()) {
                return hole;
            }
        }
        return null;
    }

    private void addHole(long start, long end) {
        if (end > start) {
            holes.add(new Hole(start, end - start));
        }
    }

    private long top() {
        return blocks.isEmpty() ? 0 : blocks.lastEntry().getValue().end();
    }
}
