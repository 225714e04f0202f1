package dev.mipscope.streaming.plan;

import java.util.stream.IntStream;

/** Orders the textures that are not at their target: shrinks, then tails, then grows by rank. */
final class WorkOrder {
    private WorkOrder() {}

    static int[] of(PlannerState world, StepRanking ranking, PoolAllocation allotment) {
        IntStream.Builder unseenShrinks = IntStream.builder();
        IntStream.Builder seenShrinks = IntStream.builder();
        IntStream.Builder grows = IntStream.builder();
        for (int texture = 0; texture < world.textureCount; texture++) {
            if (world.tables[texture] == null) {
                continue;
            }
            if (allotment.targetMips[texture] < world.residentMips[texture]
                    || allotment.tailMips[texture] < world.tailMips[texture]) {
                // With no room for a copy, the first shrinks fall back on their tails, so undrawn textures go first.
                boolean drawn = world.lastDrawnSeconds[texture] == Double.POSITIVE_INFINITY;
                (drawn ? seenShrinks : unseenShrinks).add(texture);
            } else if (allotment.tailMips[texture] > world.tailMips[texture]) {
                grows.add(texture);
            }
        }
        for (int rank = 0; rank < ranking.stepCount(); rank++) {
            int texture = ranking.texture(rank);
            int resident = world.residentMips[texture];
            if (ranking.fromMips(rank) == resident
                    && allotment.targetMips[texture] > resident
                    && allotment.tailMips[texture] == world.tailMips[texture]) {
                grows.add(texture);
            }
        }
        return IntStream.concat(IntStream.concat(unseenShrinks.build(), seenShrinks.build()), grows.build())
                .toArray();
    }
}
