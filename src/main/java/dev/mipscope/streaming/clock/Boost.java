package dev.mipscope.streaming.clock;

/** A factor on the estimate, which falls back to 1 in every frame that does not renew it. */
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

    /** Sets the factor for every frame that begins before a time. */
    public void hold(float newFactor, double untilSeconds) {
        factor = newFactor;
        renewed = false;
        renewedUntilSeconds = untilSeconds;
    }

    /** Starts a frame, and returns whether the boost is still in force. */
    public boolean beginFrame(double seconds) {
        boolean holds = renewed || !Timers.isOver(renewedUntilSeconds, seconds);
        renewed = false;
        factor = holds ? factor : 1;
        return holds;
    }
}
