package dev.mipscope.streaming.status;

/**
 * The time that mean sharpness is taken over. It stands still while the user is idle, so that no mean depends on where
 * or for how long the user paused. It runs while the view or the sharpness changes, and until the loads and fades that
 * follow have ended.
 */
public final class ActiveTime {
    /**
     * How long the time runs on after the last activity. It covers the wait for a sample and a plan, before which no
     * load can start.
     */
    private static final double LINGER_SECONDS = 0.5;

    /** A change of fewer percentage points is no activity, since an animation makes a still view waver. */
    private static final double LEAST_CHANGE_POINTS = 1;

    // The active time up to the last activity, when that was on the run's clock, and the sharpness then.
    private double secondsBeforeActivity;
    private double activitySeconds;
    private double activityPercent = Double.NaN;

    /** Returns how much active time there has been until a time of the run's clock. */
    public double at(double seconds) {
        return secondsBeforeActivity + Math.min(seconds - activitySeconds, LINGER_SECONDS);
    }

    /**
     * Returns how much of a stretch of the run's clock was idle. Call it before noting any frame later than
     * {@code fromSeconds}.
     */
    public double idleSeconds(double fromSeconds, double toSeconds) {
        return Math.max(0, toSeconds - Math.max(fromSeconds, activitySeconds + LINGER_SECONDS));
    }

    /** Notes a frame that is shown. {@code sharpPercent} is NaN if it is unknown. */
    public void frame(double seconds, boolean viewChanged, boolean loading, double sharpPercent) {
        boolean sharpnessChanged =
                !Double.isNaN(sharpPercent) && !(Math.abs(sharpPercent - activityPercent) < LEAST_CHANGE_POINTS);
        if (viewChanged || sharpnessChanged || (loading && seconds - activitySeconds <= LINGER_SECONDS)) {
            markActive(seconds);
            activityPercent = sharpPercent;
        }
    }

    /** Makes the time run for a moment, whatever the frames show. */
    public void markActive(double seconds) {
        secondsBeforeActivity = at(seconds);
        activitySeconds = seconds;
    }
}
