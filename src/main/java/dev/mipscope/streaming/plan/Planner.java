package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.PlanRequest;

/**
 * Decides how many mips each texture may hold. The same requests always give the same plans. Owned by one thread.
 *
 * <p>The unit of choice is a <em>step</em>: one texture gaining one mip. Ranking steps rather than textures means that
 * under pressure everything gives a little, instead of the last few textures giving everything. Steps fall in tiers
 * that never mix: tails, forced textures, mips that pixels were measured to need, prestreamed textures, mips that the
 * estimate wants, and spare mips that are resident but not wanted. Spare mips are never loaded, only kept, as that
 * saves reading them again.
 *
 * <p>A measured step scores the pixels that it makes sharp for each byte. A pixel is sharp only when all its textures
 * are, so a material's steps are valued together. {@link GreedyMipAllocator} finds their order, and
 * {@link RecentPixelDemand} lets a score fade after its pixels have gone.
 *
 * <p>While the camera moves, the pixels that predicted cameras would see join those on screen, at the weights in
 * {@link PredictedDemand}, and the estimate has one more view: the predicted one, which makes demand only for what lies
 * in its view cone.
 *
 * <p>In the other tiers a step scores the number of levels by which the texture would fall short without it. That one
 * number holds both distance and size: halving the distance adds a level, and each mip gained takes one away, so a
 * texture's steps always rank in order. A texture that is being drawn gets two levels more, which it keeps for two
 * seconds out of sight and loses over the next three, so that looking left and right costs nothing.
 *
 * <p>Two rules keep a still or trembling camera from causing I/O. A step that the last plan granted gets three eighths
 * of a level more, so a rival must win clearly. And a granted step that has only just ceased to be wanted, by less than
 * an eighth of a level, stays in the wanted tier for two seconds.
 *
 * <p>Steps are counted into buckets of a sixteenth of a level, which orders them in linear time, and are then granted
 * in turn while they fit. A step that does not fit is passed over and smaller ones fill the gap. That cannot oscillate:
 * granted steps only move ahead, which leaves a refused one no more room than it had. As the camera moves the gap does
 * change, so a texture that has just lost room waits three seconds before it may fill one.
 */
public final class Planner {
    final PlannerState state;

    public Planner() {
        this(new PlanCache(/* capacityBytes= */ 0));
    }

    /** Creates a planner that shares work with others. Its plans cannot answer {@link Plan#use}. */
    Planner(PlanCache cache) {
        state = new PlannerState(cache);
    }

    public Plan plan(PlanRequest request) {
        request.changes().forEach(state::apply);
        Demand demand = new Demand(state, request);
        StepRanking ranking = new StepRanking(
                state, demand, request.seconds(), request.settings().budgetMipBias());
        PoolAllocation allocation =
                new PoolAllocation(state, demand, ranking, request.settings().budget(), request.seconds());
        Plan plan = new Plan(request, state, demand, ranking, allocation);
        state.remember(demand, allocation, request.seconds());
        return plan;
    }
}
