package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.TextureRules;

/**
 * The inputs that a plan used for one texture, apart from distances and pixels.
 *
 * @param boost the product of every multiplier and boost on its most demanding use; 1 if it has no use
 */
public record DecisionInputs(TextureRules rules, float boost) {}
