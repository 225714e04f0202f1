package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Lets the planners that replay one trace share the costly parts of a plan, which do not depend on the pool: the
 * {@link DistanceEstimates} and the {@link PixelDemand}. Any thread may use it.
 *
 * <p>A result is keyed by all that it was computed from, so planners may differ in their settings and in when they
 * plan. Only the objects are too many to compare: every planner of one cache must be told of the same changes to
 * objects, in the same order. A full cache keeps what it has, because replays read a trace from its start, and would
 * evict each result before the next replay reached it.
 */
public final class PlanCache {
    /** An allowance for a result's key, its entry in a map and its objects' headers. */
    private static final int ENTRY_BYTES = 512;

    /**
     * The key of cached estimates. {@code objectChanges} counts the changes to objects, which stands in for comparing
     * them, and {@code tables} is indexed by texture.
     */
    private record EstimateInputs(
            long objectChanges,
            List<@Nullable RuleTable> tables,
            List<Viewpoint> views,
            @Nullable Prediction prediction) {}

    private final Map<EstimateInputs, DistanceEstimates> estimates = new ConcurrentHashMap<>();
    private final Map<PixelDemand.Inputs, PixelDemand> pixelDemands = new ConcurrentHashMap<>();

    /**
     * The table for each distinct set of rules. Only a table holds its key strongly, so an unused entry is collected.
     */
    private final Map<TextureRules, WeakReference<RuleTable>> tables = new WeakHashMap<>();

    private final long capacityBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    /** Creates a cache that keeps about that many bytes of results. With 0 it keeps none, as suits a lone planner. */
    public PlanCache(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    /** Returns the one table for a set of rules, so that tables can be compared by identity. */
    synchronized RuleTable table(TextureRules rules) {
        WeakReference<RuleTable> known = tables.get(rules);
        RuleTable table = known == null ? null : known.get();
        if (table == null) {
            table = new RuleTable(rules);
            tables.put(rules, new WeakReference<>(table));
        }
        return table;
    }

    DistanceEstimates estimates(PlannerState state, InstanceEstimates instances) {
        if (capacityBytes == 0) {
            return new DistanceEstimates(state, instances);
        }
        EstimateInputs inputs = new EstimateInputs(
                state.instances.changeCount(), state.tableList(), instances.views, instances.prediction);
        DistanceEstimates result = estimates.get(inputs);
        if (result == null) {
            result = new DistanceEstimates(state, instances);
            keep(estimates, inputs, result, result.sizeBytes() + (long) Long.BYTES * state.textureCount);
        }
        return result;
    }

    PixelDemand pixelDemand(PixelDemand.Inputs inputs) {
        if (capacityBytes == 0) {
            return new PixelDemand(inputs);
        }
        PixelDemand result = pixelDemands.get(inputs);
        if (result == null) {
            result = new PixelDemand(inputs);
            keep(pixelDemands, inputs, result, result.sizeBytes() + inputs.sizeBytes());
        }
        return result;
    }

    private <K, V> void keep(Map<K, V> results, K inputs, V result, long sizeBytes) {
        if (usedBytes.get() + sizeBytes <= capacityBytes && results.putIfAbsent(inputs, result) == null) {
            usedBytes.addAndGet(sizeBytes + ENTRY_BYTES);
        }
    }
}
