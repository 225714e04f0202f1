package dev.mipscope.streaming.measure;

import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.trace.Itinerary;

/**
 * Says when a trace needs a count that the frames would not make: an exact one wherever the camera stops, and regular
 * samples while it moves, however slow the frames are.
 */
public final class RecordingSchedule {
    /**
     * The longest time step of a recorded flight. It exceeds {@link #LONGEST_SAMPLE_GAP_SECONDS}, so that each such
     * step is sampled, but is too short to be taken for a stop.
     */
    public static final double LONGEST_FLIGHT_STEP_SECONDS = 0.2;

    /** Where slow frames make the host's own samples rarer than this, a moving camera waits for one. */
    private static final double LONGEST_SAMPLE_GAP_SECONDS = 0.15;

    /** How long a sample may take to come back from the GPU. */
    private static final double SAMPLE_DELAY_SECONDS = 0.1;

    private final Clock clock;

    /** When the main view last changed. */
    private double movedSeconds;

    /** The last time at which the latest pixel count was still of the present view. */
    private double countHeldSeconds;

    private boolean movedSinceStop;
    private boolean movedSinceCount;

    RecordingSchedule(Clock clock) {
        this.clock = clock;
    }

    /** Notes whether the main view differs from what it was at the last call. */
    public void viewChecked(boolean moved) {
        if (moved) {
            movedSeconds = clock.seconds();
            movedSinceStop = true;
            movedSinceCount = true;
        } else if (!movedSinceCount) {
            countHeldSeconds = clock.seconds();
        }
    }

    /** Notes that the trace has been given a count. */
    public void counted() {
        countHeldSeconds = clock.seconds();
        movedSinceCount = false;
    }

    /** Notes that the trace has recorded a stop, which is a view at which the camera stood. */
    public void stopped() {
        movedSinceStop = false;
    }

    /** Returns whether the camera has come to rest at a view for which no stop has been written. */
    boolean isStopDue() {
        return movedSinceStop && clock.seconds() - movedSeconds >= Itinerary.STANDING_SECONDS;
    }

    /** Returns whether the camera has moved, and the latest count is older than a fast machine's would be. */
    boolean isSampleDue() {
        return movedSinceCount && clock.seconds() - countHeldSeconds > LONGEST_SAMPLE_GAP_SECONDS;
    }

    /** Returns whether a sample that arrived at the given time was drawn where the camera is now. */
    boolean hasStoodSince(double sampleSeconds) {
        return sampleSeconds - movedSeconds > SAMPLE_DELAY_SECONDS;
    }
}
