package dev.mipscope.gpu.device;

import java.util.Arrays;

/** The fences that the GPU has not passed yet, oldest first. It is short, and does not box them, so a frame makes no garbage. */
public final class FenceQueue {
    private long[] fences = new long[8];
    private int size;

    public int size() {
        return size;
    }

    public void add(long fence) {
        if (size == fences.length) {
            fences = Arrays.copyOf(fences, 2 * size);
        }
        fences[size++] = fence;
    }

    public long oldest() {
        return fences[0];
    }

    public void removeOldest() {
        System.arraycopy(fences, 1, fences, 0, --size);
    }
}
