package dev.mipscope.runtime;

import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.FixedStepClock;
import dev.mipscope.streaming.clock.WallClock;

/**
 * The frame number and the time. It is made before the engine, because the console stamps its first messages before the
 * device has decided between a fixed step and the wall clock. Owned by the frame thread.
 */
public final class FrameClock {
    private Clock clock = new FixedStepClock();
    private long frame;

    public long frame() {
        return frame;
    }

    public double seconds() {
        return clock.seconds();
    }

    public boolean isFixedStep() {
        return clock.isFixedStep();
    }

    Clock start(boolean fixedStep) {
        clock = fixedStep ? new FixedStepClock() : new WallClock();
        return clock;
    }

    void nextFrame() {
        frame++;
        clock.nextFrame();
    }
}
