package dev.mipscope.streaming.measure;

import org.jspecify.annotations.Nullable;

/** A sampler that draws the scene itself, so it knows what the picture shows and can count it between frames. */
public interface PixelCounter extends PixelSampler {
    /**
     * Finds the present picture, which the next count will be of, and writes its key. Returns false if there is no
     * picture, as on a device that has no pixels.
     */
    boolean describe(MeasurementKey key);

    /** Blocks for a count, and drops the sample that is on its way. Returns null if the GPU could not make it. */
    @Nullable
    PixelCount countNow(boolean exact);

    void dropSample();
}
