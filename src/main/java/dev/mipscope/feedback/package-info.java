/**
 * Turns drawn geometry into the pixel counts that {@code streaming.measure} takes in. It never decides when to count.
 * There are two ways, and both end in a {@link dev.mipscope.feedback.FeedbackHistogram}. {@link
 * dev.mipscope.feedback.FeedbackPass} has a renderer draw its geometry again into an integer target, whose texels
 * {@link dev.mipscope.feedback.LodChannels} shares among a material's maps. {@link
 * dev.mipscope.feedback.FragmentLogSampler} reads what a host's own shaders logged as they drew. Internal.
 */
@NullMarked
package dev.mipscope.feedback;

import org.jspecify.annotations.NullMarked;
