package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.PlanRequest;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The mips that each texture wants before the budget: the largest demand of any stream type. Immutable once made. */
final class Demand {
    /** How long a texture wants every allowed mip after something untracked last drew it. */
    static final double LAST_RENDER_SECONDS = 90;

    final DistanceEstimates estimates;
    final StreamType[] types;
    final byte[] estimatedMips;
    final byte[] wantedMips;

    /** The mips that each texture would want if nothing had been measured. */
    final byte[] unmeasuredMips;

    /** The mips that the current picture asks of each texture, clamped to its range; 0 if no pixel reads it. */
    final byte[] visibleMips;
    /**
     * The mips that a prediction asks of each texture: those that predicted cameras read, or the estimate where it is
     * greatest from the predicted eye. It is 0 where there is neither.
     */
    final byte[] predictedMips;

    /** Whether each texture wants every allowed mip without being forced, and so ranks as if a view needed them. */
    final boolean[] wantsAll;
    /** For LastRenderTime and Orphaned, how long the demand will last; infinite while an effect is being drawn. */
    final float[] secondsLeft;
    /** Whether a timer is running, so that a later plan may differ. */
    boolean changesWithTime;

    /** Whether any pixels were counted from a predicted camera. */
    boolean hasPredictedCounts;

    /** The least {@link DistanceEstimates#detailDistance} of the textures that want more than their tails. */
    double detailDistance = Double.POSITIVE_INFINITY;

    Demand(PlannerState state, PlanRequest request) {
        estimates = new DistanceEstimates(state, request.views(), state.predicted.prediction);
        types = new StreamType[state.textureCount];
        estimatedMips = new byte[state.textureCount];
        wantedMips = new byte[state.textureCount];
        predictedMips = new byte[state.textureCount];
        wantsAll = new boolean[state.textureCount];
        secondsLeft = new float[state.textureCount];
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table != null) {
                decide(state, request, texture, table);
            }
        }
        unmeasuredMips = wantedMips.clone();
        visibleMips = new byte[state.textureCount];
        addMeasured(state, request);
    }

    private void addMeasured(PlannerState state, PlanRequest request) {
        if (!request.settings().measuredDemand()) {
            state.recentPixels.forgetAll();
        }
        Measurement measurement = state.measurement;
        if (measurement == null || !request.settings().measuredDemand()) {
            return;
        }
        IntFunction<@Nullable RuleTable> inUse = texture -> isInUse(state, texture) ? state.tables[texture] : null;
        float viewBoost = request.views().isEmpty() ? 1 : request.views().get(0).boost();
        Measurement joined = state.predicted.joinedWith(measurement);
        // Sampling noise is discounted only to protect granted mips at a still camera. A moving camera cannot wait for
        // certainty, and a fresh start has nothing to protect.
        int pixelsPerHit =
                state.predicted.prediction != null || state.incumbentsForgotten ? 0 : measurement.pixelsPerHit();
        PixelDemand pixels = new PixelDemand(state.textureCount, joined.surfaces(), pixelsPerHit, viewBoost, inUse);
        state.recentPixels.update(state, pixels, unmeasuredMips, inUse, request.seconds());
        changesWithTime |= state.recentPixels.changesWithTime;
        PixelDemand.raiseToMostMips(visibleMips, measurement, viewBoost, inUse);
        for (Measurement count : state.predicted.counts()) {
            hasPredictedCounts |= !count.surfaces().isEmpty();
            PixelDemand.raiseToMostMips(predictedMips, count, viewBoost, inUse);
        }
        for (int texture = 0; texture < state.textureCount; texture++) {
            wantedMips[texture] =
                    (byte) Math.max(wantedMips[texture], Math.max(visibleMips[texture], predictedMips[texture]));
        }
    }

    /**
     * Returns whether a texture's pixels count, so that a slightly old measurement loads nothing for objects that have gone.
     */
    private boolean isInUse(PlannerState state, int texture) {
        return state.tables[texture] != null
                && !state.goneSinceMeasured.get(texture)
                && (estimates.isTracked(texture) || wantsAll[texture] || types[texture] == StreamType.FORCED);
    }

    private void decide(PlannerState state, PlanRequest request, int texture, RuleTable table) {
        estimatedMips[texture] = (byte) DistanceEstimates.mipsFor(table, estimates.texels(texture));
        int wanted = table.clamp(estimatedMips[texture]);
        predictedMips[texture] = (byte) (estimates.isRaisedByPrediction(texture, table) ? wanted : 0);
        if (wanted > table.floorMips && estimates.isTracked(texture)) {
            detailDistance = Math.min(detailDistance, estimates.detailDistance(texture, table));
        }
        double now = request.seconds();
        double untrackedUntil = state.lastUntrackedSeconds[texture] + LAST_RENDER_SECONDS;
        double orphanedUntil =
                state.orphanedSeconds[texture] + request.settings().orphanSeconds();
        boolean tracked = estimates.isTracked(texture);
        StreamType type;
        if (!table.streams()) {
            type = StreamType.NONE;
        } else if (table.force() != Force.NONE) {
            type = StreamType.FORCED;
            wanted = table.allowedMips;
        } else if (!Timers.isOver(untrackedUntil, now) && !(tracked && wanted == table.allowedMips)) {
            type = StreamType.LAST_RENDER_TIME;
            wantsAll[texture] = true;
            startTimer(texture, untrackedUntil - now);
        } else if (tracked) {
            type = estimates.isDynamic(texture) ? StreamType.DYNAMIC : StreamType.STATIC;
        } else if (!Timers.isOver(orphanedUntil, now)) {
            type = StreamType.ORPHANED;
            wanted = table.clamp(Math.min(state.residentMips[texture], table.allowedMips - 1));
            startTimer(texture, orphanedUntil - now);
        } else {
            type = StreamType.LAST_RENDER_TIME;
        }
        wantsAll[texture] |= table.rules.wantsAll();
        types[texture] = type;
        wantedMips[texture] = (byte) (wantsAll[texture] ? table.allowedMips : wanted);
    }

    private void startTimer(int texture, double seconds) {
        secondsLeft[texture] = (float) seconds;
        changesWithTime |= Double.isFinite(seconds);
    }
}
