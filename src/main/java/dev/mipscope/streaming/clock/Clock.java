package dev.mipscope.streaming.clock;

/** The time in seconds since the run began. Owned by the frame thread. */
public interface Clock {
    double seconds();

    /** Marks the start of a new frame. */
    void nextFrame();

    /**
     * Lets at most {@code mostSeconds} pass in the rest of this frame, however long it takes. A clock that does not
     * follow real time ignores it.
     */
    default void limitFrame(double mostSeconds) {}

    /** Returns once {@link #seconds} has reached the given time. */
    void sleepUntil(double seconds);

    /**
     * Returns whether time advances only with frames. Background work then completes on fixed frames, which wait for
     * it.
     */
    boolean isFixedStep();
}
