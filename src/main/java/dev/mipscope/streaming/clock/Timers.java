package dev.mipscope.streaming.clock;

/** The test for whether a timer has ended, which all timers share so that they round alike. */
public final class Timers {
    /** The end time of a timer that is not running. */
    public static final double OFF = Double.NEGATIVE_INFINITY;

    /** The interval of plans and samples. It is just under six fixed steps, so that rounding cannot make it seven. */
    public static final double TENTH_SECOND = 0.099;

    /**
     * The tolerance when times are compared. Steps of 1/60 s may sum to just under a timer's length, which must not
     * make it last another frame.
     */
    public static final double ROUNDING_SECONDS = 1e-6;

    private Timers() {}

    public static boolean isOver(double untilSeconds, double nowSeconds) {
        return nowSeconds + ROUNDING_SECONDS >= untilSeconds;
    }
}
