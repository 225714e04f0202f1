package dev.mipscope.streaming.replay;

import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Sharpness;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.plan.IdealStreamer;
import dev.mipscope.streaming.plan.PlanCache;
import dev.mipscope.streaming.status.SharpnessMean;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a trace again under other settings, with the frames, waits and idle time that were recorded. It tells
 * what {@code Stat Streaming} would have shown after the same run. It starts settled.
 */
public final class Rerun implements AutoCloseable {
    /**
     * The figures at the end of a rerun.
     *
     * @param sharpness empty if the trace has no measurement
     * @param idealPercent the mean sharpness that a streamer with instant loads ({@link IdealStreamer}) would reach
     *     with the whole pool; NaN if the trace has no measurement
     * @param peakFloorBytes the most that tails and non-streaming textures ever took
     * @param reloads how often mips were loaded again soon after being streamed out
     */
    public record Outcome(
            StreamingStats stats,
            Optional<SharpnessStats> sharpness,
            double idealPercent,
            long peakFloorBytes,
            long reloads) {}

    private final IdealStreamer ideal = new IdealStreamer(this::rulesOf);
    private final SharpnessMean idealMean = new SharpnessMean();
    private final BooleanSupplier cancelled;
    private final TracedWorld world;
    private final Streamer streamer;
    private boolean started;
    private boolean idealIsStale = true;
    private boolean floorIsStale = true;
    private long floorBytes;
    private long peakFloorBytes;
    private double idealPercent = Double.NaN;

    /**
     * The ideal sharpness of the frame on screen. It is NaN during a blocking stream-in, whose time the streamer's own
     * mean leaves out too.
     */
    private double shownIdealPercent = Double.NaN;

    /** Takes ownership of the device. Only replays of the same trace may share the cache. */
    public Rerun(Device device, ReplayOverrides overrides, PlanCache cache, BooleanSupplier cancelled)
            throws OutOfDeviceMemoryException {
        this.cancelled = cancelled;
        world = new TracedWorld(device, overrides, cache);
        streamer = world.streamer;
    }

    /** Takes each entry of the trace in turn. */
    public void accept(TraceEntry entry) {
        world.accept(entry);
        if (entry instanceof TraceEntry.Frame frame) {
            advanceTo(frame.seconds());
            streamer.update();
            updateIdeal();
            shownIdealPercent = idealPercent;
        } else if (entry instanceof TraceEntry.Stop stop) {
            advanceTo(stop.seconds());
        } else if (entry instanceof TraceEntry.Refreshed refreshed) {
            advanceTo(refreshed.seconds());
            streamer.refresh();
        } else if (entry instanceof TraceEntry.SharpnessReported) {
            streamer.refreshSharpness();
        } else if (entry instanceof TraceEntry.Settling settling) {
            advanceTo(settling.seconds());
            streamer.settle(settling.limitSeconds(), cancelled);
            updateIdeal();
            idealMean.addSettled(streamer.views().all(), idealPercent);
            shownIdealPercent = Double.NaN;
        } else if (entry instanceof TraceEntry.CountExpired) {
            idealPercent = Double.NaN;
        } else if (entry instanceof TraceEntry.Changed changed) {
            idealIsStale |= changed.change() instanceof JournalEntry.Measured
                    || changed.change() instanceof JournalEntry.MeasurementExpired;
        } else {
            floorIsStale |= entry instanceof TraceEntry.Configured
                    || entry instanceof TraceEntry.TextureAdded
                    || entry instanceof TraceEntry.TextureGone
                    || entry instanceof TraceEntry.Forcing;
        }
    }

    public Outcome finish() {
        advanceTo(world.seconds());
        streamer.refresh();
        updateIdeal();
        return new Outcome(
                streamer.status().stats(),
                streamer.status().sharpness(),
                idealMean.orElse(idealPercent),
                peakFloorBytes,
                streamer.inventory().transfers.meter().reloads());
    }

    @Override
    public void close() {
        world.close();
    }

    private void advanceTo(double seconds) {
        Sharpness sharpness = streamer.sharpness();
        double activeSeconds = sharpness.activeSeconds(seconds) - sharpness.activeSeconds(world.seconds());
        idealMean.addShown(shownIdealPercent, Math.max(0, activeSeconds));
        world.advanceTo(seconds);
        if (!started) {
            started = true;
            world.settleAtOnce(/* afresh= */ true, cancelled);
            streamer.status().reset();
        }
    }

    private void updateIdeal() {
        if (floorIsStale) {
            floorBytes = streamer.inventory().textures().all().stream()
                    .map(texture -> texture.policy().rules())
                    .mapToLong(rules -> rules.chain().bytesOfSmallest(rules.fullTailMips()))
                    .sum();
            peakFloorBytes = Math.max(peakFloorBytes, floorBytes);
        } else if (!idealIsStale) {
            return;
        }
        floorIsStale = false;
        idealIsStale = false;
        Measurement measurement = streamer.sharpness().latest().orElse(null);
        idealPercent = Double.NaN;
        if (measurement != null) {
            long poolBytes = world.config().poolSizeBytes();
            // If not every tail fits, the ideal streamer is taken to hold the tails that the picture reads.
            long roomBytes = poolBytes == 0 ? Long.MAX_VALUE : Math.max(0, poolBytes - floorBytes);
            long pixels = measurement.pixels();
            idealPercent = pixels == 0 ? 100 : 100.0 * ideal.sharpPixels(measurement, roomBytes) / pixels;
        }
    }

    private @Nullable TextureRules rulesOf(int id) {
        ManagedTexture texture = streamer.inventory().textures().get(id);
        return texture == null ? null : texture.policy().rules();
    }
}
