package dev.mipscope.streaming.plan;

import java.util.stream.IntStream;

/** Orders the textures that are not at their target: shrinks, then tails, then grows by rank. */
final class WorkOrder {
    private WorkOrder() {}

    static int[] of(PlannerState state, StepRanking ranking, PoolAllocation allocation) {
        IntStream.Builder undrawnShrinks = IntStream.builder();
        IntStream.Builder drawnShrinks = IntStream.builder();
        IntStream.Builder grows = IntStream.builder();
        for (int texture = 0; texture < state.textureCount; texture++) {
            if (state.tables[texture] == null) {
                continue;
            }
            if (allocation.targetMips[texture] < state.residentMips[texture]
                    || allocation.tailMips[texture] < state.tailMips[texture]) {
                // With no room for a copy, the first shrinks fall back on their tails, so undrawn textures go first.
                (state.isBeingDrawn(texture) ? drawnShrinks : undrawnShrinks).add(texture);
            } else if (allocation.tailMips[texture] > state.tailMips[texture]) {
                grows.add(texture);
            }
        }
        for (int rank = 0; rank < ranking.stepCount(); rank++) {
            int texture = ranking.texture(rank);
            int resident = state.residentMips[texture];
            if (ranking.fromMips(rank) == resident
                    && allocation.targetMips[texture] > resident
                    && allocation.tailMips[texture] == state.tailMips[texture]) {
                grows.add(texture);
            }
        }
        return IntStream.concat(IntStream.concat(undrawnShrinks.build(), drawnShrinks.build()), grows.build())
                .toArray();
    }
}
