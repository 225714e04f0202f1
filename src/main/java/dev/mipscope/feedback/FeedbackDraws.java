package dev.mipscope.feedback;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.measure.MeasurementKey;

/** What a renderer supplies to a {@link FeedbackPass}: its draws, with a fragment shader built on feedback.glsl. */
public interface FeedbackDraws {
    /** The texture unit at which a blended layer finds the layer before it. */
    int LAYER_BEFORE_BINDING = 6;

    /** Finds the present picture, which the other methods then mean, and writes its key. False if it has no area. */
    boolean describe(MeasurementKey key);

    int width();

    int height();

    /** How many draws the picture has. */
    int size();

    /** Draws are in the picture's order, and the draw at index {@code i} writes the number {@code i + 1}. */
    DrawReads reads(int index);

    /** Whether a draw is blended, and can change a count by what it reads or by what it hides. */
    boolean isPeeled(int index);

    /** Puts on the GPU what the draws need, for a target of this size. A target smaller than the picture samples it. */
    void prepare(int targetWidth, int targetHeight) throws OutOfDeviceMemoryException;

    /** Records a layer's draws in a pass that has begun: for layer 0 those that are not blended, and then the peeled. */
    void record(CommandList list, int layer, boolean sampled);
}
