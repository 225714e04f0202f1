package dev.mipscope.streaming.clock;

/**
 * A temporary factor on the distance estimate of an object or a view. It falls back to 1 at the start of the first
 * frame for which it has been neither set again nor held by a timer.
 */
public final class Boost {
    private float factor = 1;
    private boolean renewed;
    private double renewedUntilSeconds = Double.NEGATIVE_INFINITY;

    public float factor() {
        return factor;
    }

    /** Sets the factor through the next frame. */
    public void set(float newFactor) {
        factor = newFactor;
        renewed = true;
        renewedUntilSeconds = Double.NEGATIVE_INFINITY;
    }

    /** Sets the factor for every frame that begins within a duration from now. A duration of 0 ends the boost. */
    public void hold(float newFactor, double nowSeconds, double durationSeconds) {
        factor = durationSeconds > 0 ? newFactor : 1;
        renewed = false;
        renewedUntilSeconds = nowSeconds + durationSeconds;
    }

    /** Starts a frame, and returns whether the boost is still in force. */
    public boolean beginFrame(double seconds) {
        boolean holds = renewed || !Timers.isOver(renewedUntilSeconds, seconds);
        renewed = false;
        factor = holds ? factor : 1;
        return holds;
    }
}
