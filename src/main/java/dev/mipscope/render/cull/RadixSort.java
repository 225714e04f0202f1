package dev.mipscope.render.cull;

import java.util.Arrays;

/**
 * A stable, unsigned sort of longs by their upper {@link #KEY_BITS} bits. For a frame's draws it is several times as
 * fast as the JDK's sort, which also allocates when its input is nearly in order.
 */
public final class RadixSort {
    static final int KEY_BITS = 34;

    private static final int DIGIT_BITS = 12;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int LOW = Long.SIZE - KEY_BITS;
    private static final int MIDDLE = LOW + DIGIT_BITS;
    private static final int HIGH = MIDDLE + DIGIT_BITS;

    private final int[] lowCounts = new int[DIGITS];
    private final int[] middleCounts = new int[DIGITS];
    private final int[] highCounts = new int[DIGITS];

    /** Sorts the first {@code size} values into {@code sorted}, using {@code values} as scratch space. */
    public void sort(long[] values, int size, long[] sorted) {
        Arrays.fill(lowCounts, 0);
        Arrays.fill(middleCounts, 0);
        Arrays.fill(highCounts, 0);
        for (int i = 0; i < size; i++) {
            lowCounts[digit(values[i], LOW)]++;
            middleCounts[digit(values[i], MIDDLE)]++;
            highCounts[digit(values[i], HIGH)]++;
        }
        scatter(values, size, sorted, LOW, lowCounts);
        scatter(sorted, size, values, MIDDLE, middleCounts);
        scatter(values, size, sorted, HIGH, highCounts);
    }

    private static void scatter(long[] from, int size, long[] to, int shift, int[] counts) {
        int start = 0;
        for (int digit = 0; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int i = 0; i < size; i++) {
            to[counts[digit(from[i], shift)]++] = from[i];
        }
    }

    private static int digit(long value, int shift) {
        return (int) (value >>> shift) & (DIGITS - 1);
    }
}
