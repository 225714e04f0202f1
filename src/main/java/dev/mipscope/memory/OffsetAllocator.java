package dev.mipscope.memory;

import java.util.Arrays;

/**
 * Allocates ranges of a block in constant time, by two-level segregated fit (TLSF).
 *
 * <p>Free ranges are kept in size classes: each power of two is split into 32, so a class spans at most 3.2% of its
 * size. Two levels of bit masks find the first class whose every member is large enough, and freeing merges a range
 * with its two neighbours; neither searches. The price is that a request may fail although a range less than 3.2%
 * larger than it is free. The metadata is in a separate array, so the block is never touched. Not thread-safe.
 *
 * <p>Mispredicted branches are most of an operation's cost, so the free lists have no special cases: their heads are in
 * the same array as their links, and they all end in one writable sentinel node.
 */
public final class OffsetAllocator {
    /** Returned in place of an allocation's handle when there is no room. */
    public static final int NONE = -1;

    /** The low bits of a size class, which choose one of the 32 parts of a power of two. */
    private static final int FINE_BITS = 5;

    private static final int FINE_COUNT = 1 << FINE_BITS;
    private static final int COARSE_COUNT = Integer.SIZE - FINE_BITS;

    // A node describes a free or used range. It is identified by the index of its first field in the array.
    private static final int OFFSET = 0;
    private static final int SIZE = 1;
    /** The node's size class while it is free, and otherwise {@link #IN_USE} or {@link #NO_RANGE}. */
    private static final int STATE = 2;
    /** The node at the next lower address. */
    private static final int BEFORE = 3;

    private static final int AFTER = 4;
    /** The next free node of the same size class, or the next spare node. */
    private static final int NEXT = 5;
    /** The array index that points to this node: its list's head, or another node's {@link #NEXT}. */
    private static final int LINKED_FROM = 6;

    private static final int NODE_INTS = 8;
    private static final int IN_USE = -1;

    /** The state of a node that describes no range: a spare node, or the sentinel. */
    private static final int NO_RANGE = -2;

    /** The sentinel node, which lies beyond both ends of the block and ends every list. */
    private static final int END = 0;

    /** Where the heads of the free lists start in the array, one for each size class. */
    private static final int HEADS = NODE_INTS;

    private static final int FIRST_NODE = HEADS + COARSE_COUNT * FINE_COUNT;

    private final int capacity;

    /** For each power of two, a bit for each of its size classes that has a free range. */
    private final int[] fineMasks = new int[COARSE_COUNT];

    /** A bit for each entry of {@link #fineMasks} that is not 0. */
    private int coarseMask;

    private int[] nodes = new int[FIRST_NODE];

    /** The head of the list of unused nodes. */
    private int spareNodes = END;

    private int used;
    private int allocationCount;

    /** Manages a block of {@code capacity}, in whatever unit the caller aligns to. */
    public OffsetAllocator(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("capacity=" + capacity);
        }
        this.capacity = capacity;
        nodes[END + STATE] = NO_RANGE;
        addFree(0, capacity, END, END);
    }

    /**
     * Allocates a range, and returns its handle, or {@link #NONE} if there is no room. The handle is not an offset: it
     * is what {@link #offset}, {@link #free} and the other methods take as an {@code allocation}.
     */
    public int allocate(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("size=" + size);
        }
        int node = findFree(size);
        if (node == END) {
            return NONE;
        }
        int rest = nodes[node + SIZE] - size;
        nodes[node + SIZE] = size;
        take(node);
        if (rest > 0) {
            addFree(nodes[node + OFFSET] + size, rest, node, nodes[node + AFTER]);
        }
        return node;
    }

    public int offset(int allocation) {
        return nodes[checked(allocation) + OFFSET];
    }

    public int size(int allocation) {
        return nodes[checked(allocation) + SIZE];
    }

    /** Allocates the whole of the free range that ends where an allocation starts, or returns {@link #NONE}. */
    public int allocateBefore(int allocation) {
        int node = nodes[checked(allocation) + BEFORE];
        if (!isFree(node)) {
            return NONE;
        }
        take(node);
        return node;
    }

    /** Merges {@code upper} into the allocation directly below it. {@code upper} ceases to exist. */
    public void join(int lower, int upper) {
        checkNeighbours(lower, upper);
        allocationCount--;
        absorb(lower, upper);
    }

    /** Exchanges the places of two neighbouring allocations. The caller moves their contents. */
    public void swap(int lower, int upper) {
        checkNeighbours(lower, upper);
        nodes[upper + OFFSET] = nodes[lower + OFFSET];
        nodes[lower + OFFSET] += nodes[upper + SIZE];
        int after = nodes[upper + AFTER];
        adjoin(nodes[lower + BEFORE], upper);
        adjoin(upper, lower);
        adjoin(lower, after);
    }

    public void free(int allocation) {
        int node = checked(allocation);
        used -= nodes[node + SIZE];
        allocationCount--;
        int before = nodes[node + BEFORE];
        int after = nodes[node + AFTER];
        if (isFree(after)) {
            unlink(after);
            absorb(node, after);
        }
        if (isFree(before)) {
            unlink(before);
            absorb(before, node);
            node = before;
        }
        link(node);
    }

    public int capacity() {
        return capacity;
    }

    public int used() {
        return used;
    }

    public int allocationCount() {
        return allocationCount;
    }

    /** Returns the exact size of the largest free range. It walks one size class, so it is meant for reports. */
    public int largestFree() {
        if (coarseMask == 0) {
            return 0;
        }
        int coarse = highestBit(coarseMask);
        int largest = 0;
        int head = nodes[HEADS + coarse * FINE_COUNT + highestBit(fineMasks[coarse])];
        for (int node = head; node != END; node = nodes[node + NEXT]) {
            largest = Math.max(largest, nodes[node + SIZE]);
        }
        return largest;
    }

    /** Returns a free node that is large enough, or {@link #END}. */
    private int findFree(int size) {
        int sizeClass = classOf(size);
        // Trying the head of the request's own class lets a freed range be taken again at its exact size.
        int headIsShort = (nodes[nodes[HEADS + sizeClass] + SIZE] - size) >>> (Integer.SIZE - 1);
        int coarse = sizeClass >> FINE_BITS;
        int fine = fineMasks[coarse] & (-1 << headIsShort << (sizeClass & (FINE_COUNT - 1)));
        if (fine == 0) {
            int larger = coarseMask & (-2 << coarse);
            if (larger == 0) {
                return END;
            }
            coarse = Integer.numberOfTrailingZeros(larger);
            fine = fineMasks[coarse];
        }
        return nodes[HEADS + coarse * FINE_COUNT + Integer.numberOfTrailingZeros(fine)];
    }

    /**
     * Returns the size class: the power of two in the high bits, and which of its parts in the low {@link #FINE_BITS}.
     */
    private static int classOf(int size) {
        int shift = highestBit(size | FINE_COUNT) - FINE_BITS;
        return shift * FINE_COUNT + (size >>> shift);
    }

    private static int highestBit(int bits) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(bits);
    }

    /** Returns 1 for 0 and otherwise 0, without a branch. */
    private static int oneIfZero(int bits) {
        return Integer.numberOfLeadingZeros(bits) >>> 5;
    }

    private boolean isFree(int node) {
        return nodes[node + STATE] >= 0;
    }

    private void take(int node) {
        unlink(node);
        nodes[node + STATE] = IN_USE;
        used += nodes[node + SIZE];
        allocationCount++;
    }

    /** Puts a node at the head of its size class's free list. */
    private void link(int node) {
        int sizeClass = classOf(nodes[node + SIZE]);
        int next = nodes[HEADS + sizeClass];
        nodes[node + STATE] = sizeClass;
        nodes[node + NEXT] = next;
        nodes[node + LINKED_FROM] = HEADS + sizeClass;
        nodes[next + LINKED_FROM] = node + NEXT;
        nodes[HEADS + sizeClass] = node;
        fineMasks[sizeClass >> FINE_BITS] |= 1 << (sizeClass & (FINE_COUNT - 1));
        coarseMask |= 1 << (sizeClass >> FINE_BITS);
    }

    private void unlink(int node) {
        int sizeClass = nodes[node + STATE];
        int next = nodes[node + NEXT];
        int from = nodes[node + LINKED_FROM];
        nodes[from] = next;
        nodes[next + LINKED_FROM] = from;
        int coarse = sizeClass >> FINE_BITS;
        fineMasks[coarse] ^= oneIfZero(nodes[HEADS + sizeClass]) << (sizeClass & (FINE_COUNT - 1));
        coarseMask ^= oneIfZero(fineMasks[coarse]) << coarse;
    }

    private void adjoin(int lower, int upper) {
        nodes[lower + AFTER] = upper;
        nodes[upper + BEFORE] = lower;
    }

    /** Extends a node over the one that follows it, whose node becomes spare. */
    private void absorb(int node, int follower) {
        nodes[node + SIZE] += nodes[follower + SIZE];
        adjoin(node, nodes[follower + AFTER]);
        makeSpare(follower);
    }

    private void makeSpare(int node) {
        nodes[node + STATE] = NO_RANGE;
        nodes[node + NEXT] = spareNodes;
        spareNodes = node;
    }

    private void addFree(int offset, int size, int before, int after) {
        if (spareNodes == END) {
            growNodes();
        }
        int node = spareNodes;
        spareNodes = nodes[node + NEXT];
        nodes[node + OFFSET] = offset;
        nodes[node + SIZE] = size;
        adjoin(before, node);
        adjoin(node, after);
        link(node);
    }

    private void growNodes() {
        int oldLength = nodes.length;
        nodes = Arrays.copyOf(nodes, Math.multiplyExact(oldLength, 2));
        for (int node = nodes.length - NODE_INTS; node >= oldLength; node -= NODE_INTS) {
            makeSpare(node);
        }
    }

    private void checkNeighbours(int lower, int upper) {
        if (nodes[checked(lower) + AFTER] != checked(upper)) {
            throw new IllegalArgumentException("not neighbours: lower=" + lower + " upper=" + upper);
        }
    }

    private int checked(int allocation) {
        // Only a node's STATE field is ever negative, so an index that is not a node fails this check.
        if (allocation < 0 || allocation > nodes.length - NODE_INTS || nodes[allocation + STATE] != IN_USE) {
            throw new IllegalArgumentException("not a live allocation: allocation=" + allocation);
        }
        return allocation;
    }
}
