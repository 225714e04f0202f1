package dev.mipscope.streaming.clock;

import java.util.concurrent.locks.LockSupport;

/** A clock that follows real time. */
public final class WallClock implements Clock {
    private final long startNanos = System.nanoTime();

    @Override
    public double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    @Override
    public void nextFrame() {
        // Real time advances by itself.
    }

    @Override
    public void sleepUntil(double seconds) {
        while (seconds() < seconds) {
            LockSupport.parkNanos((long) ((seconds - seconds()) * 1e9));
        }
    }

    @Override
    public boolean isFixedStep() {
        return false;
    }
}
