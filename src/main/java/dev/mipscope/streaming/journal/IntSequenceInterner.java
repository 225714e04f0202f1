package dev.mipscope.streaming.journal;

import java.util.Arrays;

/** Interns int sequences, numbering the distinct ones from 0 in order of arrival, without an object for each. */
final class IntSequenceInterner {
    private int[] values = new int[256];

    /** The offset of each sequence in {@link #values}, and then the end of the last. */
    private int[] starts = new int[64];

    /** An open-addressing hash table of sequence numbers plus one, never more than half full. */
    private int[] slots = new int[2 * starts.length];

    private int count;

    /** Returns the number of the sequence in the first {@code length} elements, and copies it in if it is new. */
    int numberOf(int[] sequence, int length) {
        int slot = slotOf(sequence, 0, length);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        int end = starts[count] + length;
        if (end > values.length) {
            values = Arrays.copyOf(values, 2 * end);
        }
        System.arraycopy(sequence, 0, values, starts[count], length);
        starts[++count] = end;
        slots[slot] = count;
        if (count + 1 == starts.length) {
            grow();
        }
        return count - 1;
    }

    int count() {
        return count;
    }

    int length(int number) {
        return starts[number + 1] - starts[number];
    }

    int value(int number, int index) {
        return values[starts[number] + index];
    }

    /** Returns the slot that holds a sequence, or the empty slot where it belongs. */
    private int slotOf(int[] array, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = (hash + array[i] + 1) * 0x9E3779B1;
        }
        int mask = slots.length - 1;
        int slot = hash >>> Integer.numberOfLeadingZeros(mask);
        while (slots[slot] != 0
                && !Arrays.equals(values, starts[slots[slot] - 1], starts[slots[slot]], array, from, to)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * starts.length);
        slots = new int[2 * starts.length];
        for (int number = 0; number < count; number++) {
            slots[slotOf(values, starts[number], starts[number + 1])] = number + 1;
        }
    }
}
