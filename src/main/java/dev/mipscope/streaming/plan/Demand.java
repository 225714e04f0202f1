package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.PlanRequest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The mips that each texture would hold in an unlimited pool: the largest demand of any stream type. Immutable once
 * made.
 */
final class Demand {
    /**
     * How long a texture wants every allowed mip after it was last drawn by something untracked, such as particles,
     * whose place the streamer does not know.
     */
    static final double LAST_RENDER_SECONDS = 90;

    final InstanceEstimates instances;
    final DistanceEstimates estimates;
    final StreamType[] types;
    final byte[] wantedMips;

    /** The mips that each texture would want if nothing had been measured. */
    final byte[] unmeasuredMips;

    /** The mips that the current picture asks of each texture, clamped to its range; 0 if no pixel reads it. */
    final byte[] visibleMips;
    /**
     * The mips that a prediction asks of each texture: those that predicted cameras read, or the estimate where it is
     * greatest from the predicted eye. It is 0 if no prediction asks for any.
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

    Demand(PlannerState state, PlanRequest request) {
        instances = new InstanceEstimates(state.instances.pages(), request.views(), state.predicted.prediction);
        estimates = state.cache.estimates(state, instances);
        types = new StreamType[state.textureCount];
        wantedMips = new byte[state.textureCount];
        predictedMips = estimates.predictedMips.clone();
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
        @Nullable RuleTable[] inUse = new RuleTable[state.textureCount];
        for (int texture = 0; texture < state.textureCount; texture++) {
            inUse[texture] = isInUse(state, texture) ? state.tables[texture] : null;
        }
        float viewBoost = request.views().isEmpty() ? 1 : request.views().get(0).boost();
        // Sampling noise is discounted only to protect granted mips at a still camera. A moving camera cannot wait for
        // certainty, and a fresh start has nothing to protect.
        boolean discountsNoise = state.predicted.prediction == null && !state.incumbentsForgotten;
        PixelDemand pixels = state.cache.pixelDemand(new PixelDemand.Inputs(
                measurement, state.predicted.weightedCounts(), discountsNoise, viewBoost, Arrays.asList(inUse)));
        state.recentPixels.update(state, pixels, unmeasuredMips, inUse, request.seconds());
        changesWithTime |= state.recentPixels.changesWithTime;
        hasPredictedCounts = pixels.hasPredictedCounts;
        for (int texture = 0; texture < state.textureCount; texture++) {
            visibleMips[texture] = pixels.visibleMips[texture];
            predictedMips[texture] = (byte) Math.max(predictedMips[texture], pixels.predictedMips[texture]);
            wantedMips[texture] =
                    (byte) Math.max(wantedMips[texture], Math.max(visibleMips[texture], predictedMips[texture]));
        }
    }

    /**
     * Returns whether the pixels that read a texture may still make demand. This check ensures that a slightly old
     * measurement loads nothing for objects that have gone.
     */
    private boolean isInUse(PlannerState state, int texture) {
        return state.tables[texture] != null
                && !state.goneSinceMeasured.get(texture)
                && (estimates.isTracked(texture) || wantsAll[texture] || types[texture] == StreamType.FORCED);
    }

    /** Sets a texture's stream type, and the mips that it wants before measured pixels are considered. */
    private void decide(PlannerState state, PlanRequest request, int texture, RuleTable table) {
        int wanted = table.clamp(estimates.mips[texture]);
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
