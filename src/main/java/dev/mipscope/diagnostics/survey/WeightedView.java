package dev.mipscope.diagnostics.survey;

/**
 * A view, and how much of the scene it stands for. Views weigh less where they were taken more densely. A survey also
 * aims one view at each material. Such a view weighs nothing, so it adds to the textures that were seen but does not
 * change the recommended pool.
 */
public record WeightedView(SurveyView view, double weight) {}
