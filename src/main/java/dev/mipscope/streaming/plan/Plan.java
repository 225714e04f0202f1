package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every texture's target mip count with the reasons for it, and the work needed to reach the targets. Immutable. */
public final class Plan {
    /**
     * What one use of a texture asked for, from the view that needs the most of it.
     *
     * @param view that view's name; empty when there is no view
     * @param distance the distance from the eye to the box of the most demanding patch
     * @param texelFactor that patch's texel factor, before any multiplier
     * @param neededTexels the texels across the texture that the use needs
     * @param wantedMips the mips that it needs, clamped to the texture's allowed range
     */
    public record UseEstimate(String view, float distance, float texelFactor, float neededTexels, int wantedMips) {}

    /** What one view asked of one texture; {@code wantedMips} is within the allowed range. */
    public record ViewEstimate(Viewpoint view, float neededTexels, int wantedMips) {}

    private final long serial;
    private final Budget budget;
    private final List<@Nullable RuleTable> tables;
    private final Demand demand;
    private final PoolAllocation allocation;
    private final float[] priorities;
    private final boolean changesWithTime;
    private final int[] work;
    private final BitSet changed = new BitSet();
    private final BitSet starved = new BitSet();
    private final long wantedBytes;
    private final long nonStreamingBytes;

    Plan(PlanRequest request, PlannerState state, Demand demand, StepRanking ranking, PoolAllocation allocation) {
        this.serial = request.serial();
        this.budget = request.settings().budget();
        this.tables = state.tableList();
        this.demand = demand;
        this.allocation = allocation;
        this.priorities = ranking.priorities;
        this.changesWithTime = ranking.changesWithTime || demand.changesWithTime || allocation.changesWithTime;
        this.work = WorkOrder.of(state, ranking, allocation);

        long streaming = 0;
        long nonStreaming = 0;
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table == null) {
                continue;
            }
            if (demand.types[texture] != state.previousTypes[texture]
                    || demand.wantedMips[texture] != state.previousWantedMips[texture]
                    || allocation.targetMips[texture] != state.previousTargetMips[texture]) {
                changed.set(texture);
            }
            if (allocation.tailMips[texture] < table.fullTailMips && !state.frozen[texture]) {
                starved.set(texture);
            }
            if (table.streams()) {
                streaming += table.costBytes(demand.wantedMips[texture]);
            } else if (!isUnopened(state, texture)) {
                nonStreaming += table.chainBytes(table.fullTailMips);
            }
        }
        this.wantedBytes = streaming;
        this.nonStreamingBytes = nonStreaming;
    }

    /** Returns the request's serial. Ids are reused, so a plan says nothing of textures added after its request. */
    public long serial() {
        return serial;
    }

    /** Returns the pool size that the plan was made for. */
    public Budget budget() {
        return budget;
    }

    public int tailMips(int texture) {
        return allocation.tailMips[texture];
    }

    public int targetMips(int texture) {
        return allocation.targetMips[texture];
    }

    public Decision decision(int texture) {
        return new Decision(
                demand.types[texture],
                demand.estimates.texels(texture),
                demand.estimates.mips[texture],
                demand.visibleMips[texture],
                demand.predictedMips[texture],
                demand.wantedMips[texture],
                allocation.targetMips[texture],
                demand.secondsLeft[texture],
                priorities[texture],
                allocation.satisfyingBytes[texture],
                allocation.sharpeningBytes[texture]);
    }

    public DecisionInputs inputs(int texture) {
        TextureRules rules = tableOf(texture).rules;
        return new DecisionInputs(rules, demand.estimates.boost(texture, rules, demand.instances));
    }

    /** Returns the estimate for one of an object's uses of a texture. */
    public UseEstimate use(int object, int use) {
        return demand.instances.use(object, use, this::tableOf);
    }

    /** Returns how many views the host has given, which leaves out a predicted one. */
    public int viewCount() {
        return demand.estimates.hostViews;
    }

    /** Returns what each view asked of a texture, the main view first and a predicted one last. */
    public List<ViewEstimate> views(int texture) {
        RuleTable table = tableOf(texture);
        return IntStream.range(0, demand.estimates.views.size())
                .mapToObj(view -> {
                    float texels = demand.estimates.texels(view, texture);
                    int mips = table.clamp(table.mipsForTexels(texels));
                    return new ViewEstimate(demand.estimates.views.get(view), texels, mips);
                })
                .toList();
    }

    /**
     * Returns the textures that are not at their target: those that shrink, then those that grow, most urgent first.
     */
    public IntStream work() {
        return IntStream.of(work);
    }

    /** Returns the textures whose stream type, wanted mips or target differ from the previous plan. */
    public IntStream changed() {
        return changed.stream();
    }

    /** Returns the textures whose tail, which must stay resident, does not fit in the pool. */
    public IntStream starved() {
        return starved.stream();
    }

    /** Returns the pool bytes that streaming textures would hold in an unlimited pool. */
    public long wantedBytes() {
        return wantedBytes;
    }

    /** Returns the pool bytes that non-streaming textures need, whether or not they have room. */
    public long nonStreamingBytes() {
        return nonStreamingBytes;
    }

    /** Hashes every texture's type, wanted mips, tail and target, to tell whether two plans decided alike. */
    public int digest() {
        int digest = 0;
        for (int texture = 0; texture < tables.size(); texture++) {
            if (tables.get(texture) != null) {
                int mips = demand.wantedMips[texture] << 16
                        | allocation.tailMips[texture] << 8
                        | allocation.targetMips[texture];
                digest = ((digest * 31 + texture) * 31 + mips) * 31
                        + demand.types[texture].toString().hashCode();
            }
        }
        return digest;
    }

    /** Returns whether the plan drew on pixels that were counted from a predicted camera. */
    public boolean hasPredictedCounts() {
        return demand.hasPredictedCounts;
    }

    /**
     * Returns about how far the nearest fine detail is from the eye, which gives the scene's scale, or 0 if there is
     * none.
     */
    public double detailDistance() {
        return Double.isFinite(demand.estimates.detailDistance) ? demand.estimates.detailDistance : 0;
    }

    /** Returns whether the forced textures alone want more than the pool has. */
    public boolean forcedDoNotFit() {
        return allocation.forcedDoNotFit;
    }

    /** Returns whether planning again later could give another result although nothing else has changed. */
    public boolean changesWithTime() {
        return changesWithTime;
    }

    /**
     * Returns whether a texture's image could not be opened. The planner sees such a texture as a single texel that a
     * fault keeps from loading, so it takes no room. The journal cannot tell it from a real 1 x 1 texture with a fault,
     * which is therefore left out too, at an error of at most 16 bytes a layer.
     */
    private static boolean isUnopened(PlannerState state, int texture) {
        return state.frozen[texture] && state.tableOf(texture).rules.sideTexels() == 1;
    }

    private RuleTable tableOf(int texture) {
        return Objects.requireNonNull(tables.get(texture));
    }
}
