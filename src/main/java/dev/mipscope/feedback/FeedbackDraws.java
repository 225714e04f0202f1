package dev.mipscope.feedback;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.SampleCamera;

/** What a renderer supplies to a {@link FeedbackPass}: its draws, with a fragment shader built on feedback.glsl. */
public interface FeedbackDraws {
    /** The texture unit at which a blended layer reads the feedback target of the previous layer. */
    int LAYER_BEFORE_BINDING = 6;

    /**
     * Culls for the present picture, and fills {@code key} with all that its pixel count depends on. The other methods
     * then describe that picture. Returns false if the picture has no area.
     */
    boolean describe(MeasurementKey key);

    /**
     * Culls for a picture of the same size from another camera. The other methods describe that picture until the next
     * {@link #describe}. Returns false if there can be no such picture, or no GPU memory for the meshes that it would
     * draw.
     */
    default boolean aim(SampleCamera camera) {
        return false;
    }

    int width();

    int height();

    /** Returns how many draws the picture has. */
    int size();

    /**
     * Returns a draw's textures. Draws are in the picture's order, and draw {@code i} writes the number {@code i + 1}.
     */
    DrawReads reads(int index);

    /**
     * Returns whether a draw is peeled, which means drawn in the layers after layer 0. That holds for a blended draw
     * that reads a texture or may hide what lies behind it.
     */
    boolean isPeeled(int index);

    /**
     * Uploads what the draws need for a target of this size. A target smaller than the picture holds only a sample of
     * the picture's pixels.
     */
    void prepare(int targetWidth, int targetHeight) throws OutOfDeviceMemoryException;

    /**
     * Records a layer's draws in a pass that has begun: those that are not blended for layer 0, and the peeled ones for
     * each later layer.
     *
     * @param sampled whether the target holds a sample of the pixels, and not all of them
     */
    void record(CommandList list, int layer, boolean sampled);

    /**
     * Runs the submission of a layer. An implementation that draws in a host's context overrides this to save and
     * restore the host's OpenGL state.
     */
    default void submit(Runnable submission) {
        submission.run();
    }
}
