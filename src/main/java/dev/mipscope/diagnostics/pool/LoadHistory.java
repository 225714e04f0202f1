package dev.mipscope.diagnostics.pool;

import dev.mipscope.base.Units;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.status.PoolLoad;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.LongStream;

/**
 * The last minute of pool use, demand, uploads and frame time, in steps of half a second. Each step keeps the highest
 * figures of its frames, so that no spike is lost.
 */
public final class LoadHistory {
    static final double STEP_SECONDS = 0.5;
    static final int STEPS = 120;

    /**
     * The peaks of one step, with the budget of its last frame.
     *
     * @param demandBytes what streaming textures would hold in an unlimited pool, plus the non-streaming ones
     * @param uploadBytesPerSecond the bytes uploaded in the second before a frame
     */
    record Step(Budget budget, long usedBytes, long demandBytes, long uploadBytesPerSecond, double frameMs) {}

    /** A step being gathered. Slots are reused, so that a frame makes no garbage. */
    private static final class Slot {
        Budget budget;
        long usedBytes;
        long demandBytes;
        long uploadBytesPerSecond;
        double frameMs;

        Slot(Budget budget) {
            this.budget = budget;
        }

        void clear() {
            usedBytes = 0;
            demandBytes = 0;
            uploadBytesPerSecond = 0;
            frameMs = 0;
        }

        void take(PoolLoad load, double milliseconds) {
            budget = load.budget();
            usedBytes = Math.max(usedBytes, load.usedBytes());
            demandBytes = Math.max(demandBytes, load.demandBytes());
            uploadBytesPerSecond = Math.max(uploadBytesPerSecond, load.uploadBytesPerSecond());
            frameMs = Math.max(frameMs, milliseconds);
        }

        Step toStep() {
            return new Step(budget, usedBytes, demandBytes, uploadBytesPerSecond, frameMs);
        }
    }

    private final StatusReader reader;
    private final DoubleSupplier seconds;
    private final Slot[] ring = new Slot[STEPS];
    private long stepsBegun;
    private long lastFrameStep;
    private long lastStep;
    private long lastNanos;
    private double frameMs;
    private boolean started;

    public LoadHistory(StatusReader reader, DoubleSupplier seconds) {
        this.reader = reader;
        this.seconds = seconds;
        Arrays.setAll(ring, i -> new Slot(reader.load().budget()));
    }

    /** Records a frame. Call it at the same point of each frame. */
    public void update() {
        long nanos = System.nanoTime();
        frameMs = started ? Units.toMillis(nanos - lastNanos) : 0;
        started = true;
        lastNanos = nanos;
        // A frame that took several steps counts in them all.
        record(frameMs, Math.max(1, step() - lastFrameStep));
        lastFrameStep = lastStep;
    }

    /** Returns the steps, oldest first. The last is still under way, and includes the present load. */
    List<Step> steps() {
        record(/* milliseconds= */ 0, /* count= */ 1);
        return LongStream.range(Math.max(0, stepsBegun - STEPS), stepsBegun)
                .mapToObj(index -> slot(index).toStep())
                .toList();
    }

    /** Returns the load at this moment, with the time of the last whole frame. */
    Step now() {
        PoolLoad load = reader.load();
        return new Step(load.budget(), load.usedBytes(), load.demandBytes(), load.uploadBytesPerSecond(), frameMs);
    }

    private long step() {
        return (long) (seconds.getAsDouble() / STEP_SECONDS + 1e-9);
    }

    /** Adds the steps that time has reached, and merges the present load into the last {@code count} steps. */
    private void record(double milliseconds, long count) {
        long step = step();
        long added = stepsBegun == 0 ? 1 : Math.min(STEPS, step - lastStep);
        for (long i = 0; i < added; i++) {
            slot(stepsBegun++).clear();
        }
        lastStep = step;
        PoolLoad load = reader.load();
        for (long back = Math.min(Math.max(count, added), Math.min(STEPS, stepsBegun)); back > 0; back--) {
            slot(stepsBegun - back).take(load, milliseconds);
        }
    }

    private Slot slot(long index) {
        return ring[(int) (index % STEPS)];
    }
}
