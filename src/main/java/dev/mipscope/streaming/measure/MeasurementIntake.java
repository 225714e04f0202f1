package dev.mipscope.streaming.measure;

import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when and from where pixels are counted, and takes in the counts of whoever draws. Owned by the frame thread.
 *
 * <p>While the camera moves, {@link LookAhead} predicts it and asks a {@link CameraSampler} for samples from there. A
 * trace that is being recorded needs further counts, by its {@link RecordingSchedule}. The <em>true picture</em> is the
 * one that the player sees. These are the rules for its counts:
 *
 * <ul>
 *   <li>A sample is <b>due</b> ten times a second, and at most once in four frames.
 *   <li>A count is <b>stale</b> when its {@link MeasurementKey} is no longer the picture's. A plain
 *       {@link PixelSampler} has no key, so each of its counts is stale by the time that the next is due.
 *   <li>A count is <b>sent again</b> when a multiplier of its objects changes, or the planner has forgotten a texture.
 *   <li>A count <b>expires</b> when nothing has confirmed or replaced it for a second. Sharpness is then unknown.
 * </ul>
 */
public final class MeasurementIntake {

    /** A sample may draw all the geometry again, so slow frames must not each have one. */
    private static final int SAMPLE_FRAMES = 4;

    private static final double EXPIRY_SECONDS = 1;

    /** Several samples fit in this many frames, so that neither slow frames nor a blocking command expire a count. */
    private static final int EXPIRY_FRAMES = 30;

    private record SentCount(PixelCount count, CountConverter converter) {}

    private final Clock clock;
    private final Consumer<Measurement> measured;
    private final Runnable expired;
    private final LookAhead lookAhead;
    // These are the keys of the present picture, of the sample that is on its way, and of the latest count.
    private final MeasurementKey presentKey = new MeasurementKey();
    private final MeasurementKey sampleKey = new MeasurementKey();
    private final MeasurementKey latestKey = new MeasurementKey();
    private @Nullable PixelSampler sampler;
    private @Nullable SentCount latest;
    private @Nullable RecordingSchedule recording;
    private double nextSampleSeconds;
    private int framesToNextSample;
    private double confirmedSeconds;
    private int unconfirmedFrames;
    private boolean textureForgotten;
    private boolean frameHasSample;
    private boolean worldEdited;
    private boolean sampleSuffices;

    /**
     * Creates an intake with no samplers.
     *
     * @param measured gets each count of the true picture
     * @param expired runs when the latest count expires
     * @param predicted gets the journal entries of predictions and of their counts
     */
    public MeasurementIntake(
            Clock clock, Consumer<Measurement> measured, Runnable expired, Consumer<JournalEntry> predicted) {
        this.lookAhead = new LookAhead(clock, predicted);
        this.clock = clock;
        this.measured = measured;
        this.expired = expired;
    }

    /** Sets the sampler that counts pixels from now on. Null means that there is none. */
    public void setSampler(@Nullable PixelSampler newSampler) {
        sampler = newSampler;
    }

    /** Sets the sampler that draws from predicted cameras. Without one, only the estimate looks ahead. */
    public void setCameraSampler(@Nullable CameraSampler newSampler) {
        lookAhead.samples.setSampler(newSampler);
    }

    public void setPredicts(boolean predicts) {
        lookAhead.setEnabled(predicts);
    }

    /** Sets the true camera. Null means that its direction is unknown, and so nothing is predicted. */
    public void setCamera(@Nullable CameraState camera) {
        lookAhead.setCamera(camera);
    }

    public @Nullable CameraState camera() {
        return lookAhead.camera();
    }

    /** Ends the prediction, because the camera's motion so far says nothing of what follows. */
    public void cameraCut() {
        lookAhead.cut();
    }

    /**
     * Follows the camera, and predicts it if that is due. The streamer calls this once a frame.
     *
     * @param detailDistance the scale of the world round the eye, from the latest plan
     */
    public void followCamera(double detailDistance) {
        // A trace must hold what a fast machine would have predicted.
        lookAhead.update(detailDistance, recording == null);
    }

    /** Starts counting for a trace. Its recorder tells the schedule what it has written. */
    public RecordingSchedule startRecording() {
        recording = new RecordingSchedule(clock);
        return recording;
    }

    public void stopRecording() {
        recording = null;
    }

    /**
     * Returns whether the camera has come to rest at a view that the trace has yet to record as a stop, with an exact
     * count if one can be made.
     */
    public boolean isStopDue() {
        return recording != null && recording.isStopDue();
    }

    /** Blocks for the samples that a trace needs and slow frames have not made. */
    public void sampleForRecording() {
        if (recording != null && recording.isSampleDue()) {
            catchUp();
            lookAhead.catchUp();
        }
    }

    /** Returns whether a trace is being recorded, and the latest count was drawn where its camera now stands. */
    public boolean hasCountOfStandingView() {
        return recording != null && latest != null && recording.hasStoodSince(confirmedSeconds);
    }

    /** While this is set, {@link #countEveryPixel} makes do with a sample. */
    public void setSampleSuffices(boolean suffices) {
        sampleSuffices = suffices;
    }

    /** Notes that objects were moved on purpose, which {@link #catchUp} must not take for an animation. */
    public void worldEdited() {
        worldEdited = true;
    }

    /**
     * Notes that a texture was removed or its mip chain changed. The planner then drops what pixels read of it, so the
     * latest count must be sent again.
     */
    public void textureForgotten() {
        textureForgotten = true;
    }

    /**
     * Restarts the time after which the latest count expires. Call it while that count still describes the last picture
     * shown, as in a minimised window.
     */
    public void confirm() {
        confirmedSeconds = clock.seconds();
        unconfirmedFrames = 0;
    }

    /** Returns the latest count of the true picture, which is valid until the next frame. */
    public Optional<PixelCount> latestCount() {
        return Optional.ofNullable(latest).map(SentCount::count);
    }

    /** Takes the sample that has come back, or lets the latest count expire. The streamer calls this once a frame. */
    public void beginFrame() {
        frameHasSample = false;
        lookAhead.samples.beginFrame();
        framesToNextSample = Math.max(0, framesToNextSample - 1);
        PixelCount sample = sampler == null ? null : sampler.pollSample();
        if (sample != null) {
            take(sample, sampleKey);
        } else if (++unconfirmedFrames > EXPIRY_FRAMES && clock.seconds() - confirmedSeconds > EXPIRY_SECONDS) {
            expire();
        }
    }

    /** Starts the one sample that is due, if any. Whoever draws calls this before a frame's picture. */
    public void beforeDrawing() {
        frameHasSample |= sampleTruePicture();
        lookAhead.beforeDrawing(frameHasSample);
    }

    /** Starts a sample if one is due and the latest count is stale, and returns whether it did. */
    private boolean sampleTruePicture() {
        if (sampler == null || sampler.isSampling() || framesToNextSample > 0 || clock.seconds() < nextSampleSeconds) {
            return false;
        }
        framesToNextSample = SAMPLE_FRAMES;
        nextSampleSeconds = clock.seconds() + Timers.TENTH_SECOND;
        if (sampler instanceof PixelCounter counter && (!counter.describe(presentKey) || isLatestFresh())) {
            keepLatest();
            return false;
        }
        sampleKey.set(presentKey);
        sampler.startSample();
        return true;
    }

    /**
     * Brings the latest count up to date, by blocking for a sample if the sampler can draw between frames. No sample is
     * made if the picture has changed by animation alone.
     */
    public void catchUp() {
        if (sampler instanceof PixelCounter counter && counter.describe(presentKey)) {
            boolean isCloseEnough =
                    worldEdited ? presentKey.matchesButForAlpha(latestKey) : presentKey.matchesButForMotion(latestKey);
            if (latest != null && isCloseEnough) {
                keepLatest();
            } else if (!countNow(counter, /* exact= */ false)) {
                expire();
            }
            worldEdited = false;
        } else {
            resendIfNeeded();
        }
    }

    /** Blocks until every pixel has been counted. Returns false if that cannot be done, or a sample suffices. */
    public boolean countEveryPixel() {
        if (!sampleSuffices && sampler instanceof PixelCounter counter && counter.describe(presentKey)) {
            if (latest != null && latest.count().isExact() && presentKey.matches(latestKey)) {
                counter.dropSample();
                keepLatest();
                return true;
            }
            if (countNow(counter, /* exact= */ true)) {
                return true;
            }
        }
        catchUp();
        return false;
    }

    /**
     * Returns whether the latest count is of the present picture. An exact count also outlasts new mips of an alpha
     * texture, since they move only a few edges and a sample would be less accurate.
     */
    private boolean isLatestFresh() {
        return latest != null
                && (latest.count().isExact()
                        ? presentKey.matchesButForAlpha(latestKey)
                        : presentKey.matches(latestKey));
    }

    private boolean countNow(PixelCounter counter, boolean exact) {
        PixelCount count = counter.countNow(exact);
        if (count != null) {
            take(count, presentKey);
        }
        return count != null;
    }

    private void take(PixelCount count, MeasurementKey key) {
        latestKey.set(key);
        confirm();
        send(count, !(sampler instanceof PixelCounter) && !mustResend());
    }

    private void keepLatest() {
        confirm();
        resendIfNeeded();
    }

    private void resendIfNeeded() {
        if (latest != null && mustResend()) {
            send(latest.count(), /* skipsRepeat= */ false);
        }
    }

    /** Returns whether the planner's copy of the latest count has old texture ids or multipliers. */
    private boolean mustResend() {
        return textureForgotten || (latest != null && latest.converter().hasMultiplierChanged());
    }

    /**
     * Sends a count to the planner. A sampler with no key samples a still view over and over, so its repeats are
     * skipped: each would cost a plan.
     */
    private void send(PixelCount count, boolean skipsRepeat) {
        CountConverter converter = new CountConverter(count, /* magnification= */ 1);
        if (!skipsRepeat || latest == null || !converter.hasSameReads(latest.converter())) {
            measured.accept(converter.measurement());
        }
        latest = new SentCount(count, converter);
        textureForgotten = false;
    }

    private void expire() {
        if (latest != null) {
            latest = null;
            expired.run();
        }
    }
}
