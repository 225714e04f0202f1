package dev.mipscope.streaming.plan;

import java.util.Arrays;

/**
 * Orders the textures that are not at their target: first those that must shrink, then those that lack their tail, and
 * then those that may grow, by rank.
 */
final class WorkOrder {
    private final PlannerState state;
    private final PoolAllocation allocation;
    private final int[] textures;
    private int count;

    private WorkOrder(PlannerState state, PoolAllocation allocation) {
        this.state = state;
        this.allocation = allocation;
        textures = new int[state.textureCount];
    }

    static int[] of(PlannerState state, StepRanking ranking, PoolAllocation allocation) {
        WorkOrder order = new WorkOrder(state, allocation);
        // A shrink copies into new storage. If there is no room for that, the first textures to shrink drop to their
        // tails for a moment, so those that are not being drawn go first.
        order.addShrinks(/* drawn= */ false);
        order.addShrinks(/* drawn= */ true);
        order.addTails();
        order.addGrows(ranking);
        return Arrays.copyOf(order.textures, order.count);
    }

    private void addShrinks(boolean drawn) {
        for (int texture = 0; texture < state.textureCount; texture++) {
            if (shrinks(texture) && state.tables[texture] != null && state.isBeingDrawn(texture) == drawn) {
                textures[count++] = texture;
            }
        }
    }

    private void addTails() {
        for (int texture = 0; texture < state.textureCount; texture++) {
            if (allocation.tailMips[texture] > state.tailMips[texture] && !shrinks(texture)) {
                textures[count++] = texture;
            }
        }
    }

    private void addGrows(StepRanking ranking) {
        for (int rank = 0; rank < ranking.stepCount(); rank++) {
            int texture = ranking.texture(rank);
            int resident = state.residentMips[texture];
            if (ranking.fromMips(rank) == resident
                    && allocation.targetMips[texture] > resident
                    && allocation.tailMips[texture] == state.tailMips[texture]) {
                textures[count++] = texture;
            }
        }
    }

    private boolean shrinks(int texture) {
        return allocation.targetMips[texture] < state.residentMips[texture]
                || allocation.tailMips[texture] < state.tailMips[texture];
    }
}
