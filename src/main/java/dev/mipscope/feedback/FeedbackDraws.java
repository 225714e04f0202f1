package dev.mipscope.feedback;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.SampleCamera;

/** What a renderer supplies to a {@link FeedbackPass}: its draws, with a fragment shader built on feedback.glsl. */
public interface FeedbackDraws {
    /** The texture unit at which a blended layer finds the layer before it. */
    int LAYER_BEFORE_BINDING = 6;

    /**
     * Culls for the present picture, which the other methods then describe, and writes its key. Returns false if the
     * picture has no area.
     */
    boolean describe(MeasurementKey key);

    /**
     * Culls for a picture of the same size from another camera. The other methods describe that picture until the next
     * {@link #describe}. Returns false if there can be no such picture, or no room for what it would draw.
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

    /** Returns whether a draw goes in the later layers: it is blended, and reads or hides something. */
    boolean isPeeled(int index);

    /** Uploads what the draws need for a target of this size. A target smaller than the picture samples it. */
    void prepare(int targetWidth, int targetHeight) throws OutOfDeviceMemoryException;

    /**
     * Records a layer's draws in a pass that has begun: those that are not blended for layer 0, and the peeled ones for
     * each later layer.
     */
    void record(CommandList list, int layer, boolean sampled);

    /** Runs the submission of a layer. Draws in a host's context keep its OpenGL state round it. */
    default void submit(Runnable submission) {
        submission.run();
    }
}
