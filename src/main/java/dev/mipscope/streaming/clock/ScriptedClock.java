package dev.mipscope.streaming.clock;

/** A clock that advances only through {@link #sleepUntil}, and never goes back. It counts as a fixed-step clock. */
public final class ScriptedClock implements Clock {
    private double seconds;

    @Override
    public double seconds() {
        return seconds;
    }

    @Override
    public void nextFrame() {}

    @Override
    public void sleepUntil(double later) {
        seconds = Math.max(seconds, later);
    }

    @Override
    public boolean isFixedStep() {
        return true;
    }
}
