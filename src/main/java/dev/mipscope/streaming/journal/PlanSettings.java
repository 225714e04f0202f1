package dev.mipscope.streaming.journal;

/**
 * The settings that the planner reads itself.
 *
 * @param orphanSeconds how long a texture stays Orphaned
 * @param measuredDemand whether measured pixels add to the demand
 * @param budgetMipBias how many of each texture's largest allowed mips a full pool takes before any other; 0 leaves the
 *     order to need alone
 */
public record PlanSettings(Budget budget, double orphanSeconds, boolean measuredDemand, int budgetMipBias) {}
