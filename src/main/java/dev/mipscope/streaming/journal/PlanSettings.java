package dev.mipscope.streaming.journal;

/**
 * The settings that the planner reads itself.
 *
 * @param orphanSeconds how long a texture stays Orphaned
 * @param measuredDemand whether measured pixels add to the demand
 */
public record PlanSettings(Budget budget, double orphanSeconds, boolean measuredDemand) {}
