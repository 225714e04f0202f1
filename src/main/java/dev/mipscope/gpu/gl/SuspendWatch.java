package dev.mipscope.gpu.gl;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Notices that the machine has slept, by the wall clock running on while the monotonic clock stood still, as it does on
 * Linux. NVIDIA's driver there may erase render targets during sleep, and reports that only to a kind of context that
 * GLFW cannot create.
 */
final class SuspendWatch {
    private static final long SHORTEST_SLEEP_MILLIS = 2000;

    private final LongSupplier wallMillis;
    private final LongSupplier monotonicNanos;

    /** How far the wall clock was ahead of the monotonic clock at the last check. */
    private long leadMillis;

    SuspendWatch(LongSupplier wallMillis, LongSupplier monotonicNanos) {
        this.wallMillis = wallMillis;
        this.monotonicNanos = monotonicNanos;
        leadMillis = wallClockLeadMillis();
    }

    /** Returns whether the machine has slept since the last call. */
    boolean hasSlept() {
        long earlierLeadMillis = leadMillis;
        leadMillis = wallClockLeadMillis();
        return leadMillis - earlierLeadMillis >= SHORTEST_SLEEP_MILLIS;
    }

    private long wallClockLeadMillis() {
        return wallMillis.getAsLong() - TimeUnit.NANOSECONDS.toMillis(monotonicNanos.getAsLong());
    }
}
