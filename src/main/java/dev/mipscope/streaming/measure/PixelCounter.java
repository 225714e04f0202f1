package dev.mipscope.streaming.measure;

import org.jspecify.annotations.Nullable;

/** A sampler that draws the scene itself, so it knows what the picture shows and can count it between frames. */
public interface PixelCounter extends PixelSampler {
    /**
     * Finds the present picture, which the next count will be of, and fills {@code key} with all that the count depends
     * on. Returns false if there is no picture, as on a simulated device.
     */
    boolean describe(MeasurementKey key);

    /**
     * Blocks for a count, of every pixel if {@code exact} and otherwise of a sample, and drops any sample in flight.
     * Returns null if the GPU could not make it.
     */
    @Nullable
    PixelCount countNow(boolean exact);

    void dropSample();
}
