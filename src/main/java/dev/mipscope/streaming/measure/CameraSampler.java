package dev.mipscope.streaming.measure;

import org.jspecify.annotations.Nullable;

/**
 * Counts a sample of the pixels that a predicted camera would see, when {@link MeasurementIntake} asks. It has a target
 * of its own, so that its samples never hold up those of the picture that the player sees, and it marks no texture as
 * drawn.
 */
public interface CameraSampler {
    /** Returns the picture's width over its height. */
    double aspect();

    /** Draws a sample without waiting for the GPU. It does nothing if there is no picture, or no GPU memory for one. */
    void startSample(SampleCamera camera);

    /** Whether a sample has been started and has neither come back nor been lost. */
    boolean isSampling();

    /** Returns the sample if the GPU has just finished it. The intake calls this once between any two frames. */
    @Nullable
    PixelCount pollSample();

    /**
     * Blocks for a sample, and drops the one that is on its way. Returns null if none can be drawn now, which is always
     * so for a sampler that can draw only within its host's frame.
     */
    default @Nullable PixelCount sampleNow(SampleCamera camera) {
        return null;
    }
}
