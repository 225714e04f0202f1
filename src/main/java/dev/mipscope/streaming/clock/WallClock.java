package dev.mipscope.streaming.clock;

import dev.mipscope.base.Units;
import java.util.concurrent.locks.LockSupport;

/** A clock that follows real time. */
public final class WallClock implements Clock {
    private final long startNanos = System.nanoTime();

    @Override
    public double seconds() {
        return Units.secondsSince(startNanos);
    }

    @Override
    public void nextFrame() {
        // Real time advances by itself.
    }

    @Override
    public void sleepUntil(double seconds) {
        while (seconds() < seconds) {
            LockSupport.parkNanos(Units.toNanos(seconds - seconds()));
        }
    }

    @Override
    public boolean isFixedStep() {
        return false;
    }
}
