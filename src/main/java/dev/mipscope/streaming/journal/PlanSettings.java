package dev.mipscope.streaming.journal;

/**
 * The settings that the planner reads itself.
 *
 * @param orphanSeconds how long a texture keeps mips after its last tracked object has gone
 * @param measuredDemand whether measured pixels add to the demand
 * @param budgetMipBias how many of each texture's largest allowed mips are given up first when the pool is full; with
 *     0, mips are ranked by need alone
 */
public record PlanSettings(Budget budget, double orphanSeconds, boolean measuredDemand, int budgetMipBias) {}
