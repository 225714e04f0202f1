package dev.mipscope.streaming.clock;

import dev.mipscope.base.Units;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;

/** A clock that follows real time, except for the time that slow frames took beyond their {@link #limitFrame}. */
public final class WallClock implements Clock {
    private final DoubleSupplier realSeconds;

    /** The real time that frames have taken beyond their limits, which the clock does not count. */
    private double leftOutSeconds;

    /** The time at which the clock stops until the next frame; infinite if this frame has no limit. */
    private double ceilingSeconds = Double.POSITIVE_INFINITY;

    public WallClock() {
        long startNanos = System.nanoTime();
        realSeconds = () -> Units.secondsSince(startNanos);
    }

    WallClock(DoubleSupplier realSeconds) {
        this.realSeconds = realSeconds;
    }

    @Override
    public double seconds() {
        return Math.min(realSeconds.getAsDouble() - leftOutSeconds, ceilingSeconds);
    }

    @Override
    public void limitFrame(double mostSeconds) {
        leftOutSeconds = Math.max(leftOutSeconds, realSeconds.getAsDouble() - ceilingSeconds);
        ceilingSeconds = realSeconds.getAsDouble() - leftOutSeconds + mostSeconds;
    }

    @Override
    public void nextFrame() {
        limitFrame(Double.POSITIVE_INFINITY);
    }

    @Override
    public void sleepUntil(double seconds) {
        if (seconds > ceilingSeconds) {
            limitFrame(Double.POSITIVE_INFINITY);
        }
        while (seconds() < seconds) {
            LockSupport.parkNanos(Units.toNanos(seconds - seconds()));
        }
    }

    @Override
    public boolean isFixedStep() {
        return false;
    }
}
