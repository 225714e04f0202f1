package dev.mipscope.streaming.measure;

import org.jspecify.annotations.Nullable;

/** Counts a sample of a frame's pixels when {@link MeasurementIntake} asks. No method here waits for the GPU. */
public interface PixelSampler {
    /** Starts a sample of the frame that is about to be drawn. Without GPU memory for one, it does nothing. */
    void startSample();

    /** Whether a sample has been started and has neither come back nor been lost. */
    boolean isSampling();

    /** Returns the sample if the GPU has just finished it. The intake calls this once between any two frames. */
    @Nullable
    PixelCount pollSample();
}
