package dev.mipscope.bench.allocator;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A sequence of allocations and frees that keeps a block at a given fullness. It is made beforehand, and is the same
 * for every allocator. Sizes are in units of 16 bytes.
 */
final class Workload {
    static final int UNIT_BYTES = 16;
    static final int CAPACITY = (64 << 20) / UNIT_BYTES;

    /** Sizes whose logarithm is uniform, as there are many small meshes and few large ones. */
    record Mix(int leastBytes, int mostBytes) {
        int next(Random random) {
            return (int) (leastBytes * Math.pow((double) mostBytes / leastBytes, random.nextDouble())) / UNIT_BYTES;
        }
    }

    private record Live(int slot, int size) {}

    /** For each step, where its allocation is kept. */
    final int[] slots;

    /** For each step, what to allocate, or 0 to free. */
    final int[] sizes;

    final int slotCount;

    Workload(long seed, int steps, Mix mix, double fullness) {
        Random random = new Random(seed);
        slots = new int[steps];
        sizes = new int[steps];
        List<Live> live = new ArrayList<>();
        ArrayDeque<Integer> freeSlots = new ArrayDeque<>();
        long used = 0;
        int size = mix.next(random);
        for (int step = 0; step < steps; step++) {
            if (used + size <= fullness * CAPACITY) {
                slots[step] = freeSlots.isEmpty() ? live.size() : freeSlots.pop();
                sizes[step] = size;
                live.add(new Live(slots[step], size));
                used += size;
                size = mix.next(random);
            } else {
                Collections.swap(live, random.nextInt(live.size()), live.size() - 1);
                Live freed = live.remove(live.size() - 1);
                slots[step] = freed.slot();
                freeSlots.push(freed.slot());
                used -= freed.size();
            }
        }
        slotCount = live.size() + freeSlots.size();
    }
}
