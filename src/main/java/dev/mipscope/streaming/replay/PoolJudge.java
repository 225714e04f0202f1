package dev.mipscope.streaming.replay;

import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.Sharpness;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.PlanCache;
import dev.mipscope.streaming.replay.Judgement.SettledView;
import dev.mipscope.streaming.status.SharpnessMean;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Replays a trace under other settings, such as another pool size, to find how sharp its views and its camera motion
 * would be. Unlike a {@link Rerun} it keeps neither the recorded idle time nor the recorded frame rate: streaming
 * settles at every view, and every stretch of motion in the {@link Itinerary} is flown at sixty frames a second.
 */
public final class PoolJudge implements AutoCloseable {
    private static final double STEP_SECONDS = 1 / 60.0;

    /** A recorded frame of over ten seconds is flown in longer steps, so that no trace can make the run endless. */
    private static final int MOST_STEPS_A_FRAME = 600;

    private final Itinerary itinerary;
    private final BooleanSupplier cancelled;
    private final TracedWorld world;
    private final Streamer streamer;
    private final SortedMap<Integer, SettledView> views = new TreeMap<>();
    private final SharpnessMean motion = new SharpnessMean();
    private long entryNumber;
    private int nextVisit;
    private int nextLeg;

    // What the last recorded frame or stop showed, from which the steps up to the next one are interpolated.
    private double lastSeconds;
    private List<Viewpoint> lastViews = List.of();
    private @Nullable Measurement lastMeasurement;
    private boolean measuredSinceLast;

    /** Takes ownership of the device. Only replays of the same trace may share the cache. */
    public PoolJudge(
            Device device, ReplayOverrides overrides, PlanCache cache, Itinerary itinerary, BooleanSupplier cancelled)
            throws OutOfDeviceMemoryException {
        this.itinerary = itinerary;
        this.cancelled = cancelled;
        world = new TracedWorld(device, overrides, cache);
        streamer = world.streamer;
    }

    /** Takes each entry of the itinerary's trace in turn. */
    public void accept(TraceEntry entry) {
        world.accept(entry);
        if (entry instanceof TraceEntry.Frame frame) {
            reach(frame.seconds());
        } else if (entry instanceof TraceEntry.Stop stop) {
            reach(stop.seconds());
        } else if (entry instanceof TraceEntry.Settling settling) {
            reach(settling.seconds());
        } else if (entry instanceof TraceEntry.Planned planned && isVisitDue()) {
            reach(planned.seconds());
        } else if (entry instanceof TraceEntry.Changed changed) {
            measuredSinceLast |= changed.change() instanceof JournalEntry.Measured;
        }
        while (isVisitDue()) {
            visit(itinerary.visits().get(nextVisit++));
        }
        entryNumber++;
    }

    public Judgement finish() {
        return new Judgement(
                List.copyOf(views.values()),
                motion.orElse(Double.NaN),
                motion.shownSeconds(),
                streamer.status().stats().poolPeakBytes());
    }

    @Override
    public void close() {
        world.close();
    }

    private boolean isVisitDue() {
        return nextVisit < itinerary.visits().size()
                && itinerary.visits().get(nextVisit).entry() == entryNumber;
    }

    /**
     * Judges a view twice: as the recorded route leaves it, and as {@code StreamAllResources} leaves it after any
     * route. The two can differ, because a resident mip keeps its room against a slightly better rival.
     */
    private void visit(Itinerary.Visit visit) {
        world.settleAtOnce(/* afresh= */ false, cancelled);
        judge(visit);
        if (visit.isStop()) {
            world.settleAtOnce(/* afresh= */ true, cancelled);
            judge(visit);
        }
    }

    private void judge(Itinerary.Visit visit) {
        Sharpness sharpness = streamer.sharpness();
        if (visit.counted() && sharpness.isMeasured()) {
            Itinerary.Standpoint view = itinerary.views().get(visit.view());
            SettledView now = new SettledView(view, sharpness.presentPercent(), sharpness.presentSourcePercent());
            views.merge(visit.view(), now, SettledView::worse);
        }
    }

    private void reach(double seconds) {
        List<Itinerary.Leg> legs = itinerary.legs();
        while (nextLeg < legs.size() && legs.get(nextLeg).endSeconds() < seconds) {
            nextLeg++;
        }
        List<Viewpoint> recordedViews = streamer.views().all();
        Measurement measurement = streamer.sharpness().latest().orElse(null);
        if (nextLeg < legs.size() && legs.get(nextLeg).startSeconds() < seconds) {
            flyTo(seconds, recordedViews, measurement);
        } else {
            world.advanceTo(seconds);
        }
        lastSeconds = seconds;
        lastViews = recordedViews;
        lastMeasurement = measurement;
        measuredSinceLast = false;
    }

    /**
     * Simulates the 60 Hz frames that fall within one recorded frame: none or one if the trace is from a fast machine,
     * and many if it is from a slow one.
     */
    private void flyTo(double seconds, List<Viewpoint> toViews, @Nullable Measurement to) {
        double frameSeconds = seconds - lastSeconds;
        double stepSeconds = Math.max(STEP_SECONDS, (seconds - world.seconds()) / MOST_STEPS_A_FRAME);
        Measurement from = measuredSinceLast && frameSeconds > Timers.TENTH_SECOND ? lastMeasurement : null;
        boolean bothEmpty = from != null && from.surfaces().isEmpty() && from.equals(to);
        // The steps get a count ten times a second, as they would on a fast machine.
        double nextSampleSeconds = 0;
        while (world.seconds() + stepSeconds <= seconds + Timers.ROUNDING_SECONDS) {
            world.advanceTo(world.seconds() + stepSeconds);
            double share = frameSeconds > 0 ? Math.min(1, (world.seconds() - lastSeconds) / frameSeconds) : 1;
            streamer.views().replace(between(lastViews, toViews, share));
            if (from != null && to != null && !bothEmpty && world.seconds() >= nextSampleSeconds) {
                nextSampleSeconds = world.seconds() + Timers.TENTH_SECOND;
                streamer.sharpness().measured(between(from, to, share));
            }
            streamer.update();

            // A picture with no textured pixel says nothing of the pool.
            if (to != null && !to.surfaces().isEmpty()) {
                motion.addShown(streamer.sharpness().recentPercent(), stepSeconds);
            }
        }
        streamer.views().replace(toViews);
        if (to != null && nextSampleSeconds > 0) {
            streamer.sharpness().measured(to);
        }
    }

    /** Moves the main view a share of the way. The other views are never drawn, so they jump to where they end. */
    private static List<Viewpoint> between(List<Viewpoint> from, List<Viewpoint> to, double share) {
        if (from.isEmpty() || to.isEmpty()) {
            return to;
        }
        Viewpoint start = from.get(0);
        Viewpoint end = to.get(0);
        List<Viewpoint> views = new ArrayList<>(to);
        views.set(
                0,
                end.movedTo(
                        (float) (start.x() * (1 - share) + end.x() * share),
                        (float) (start.y() * (1 - share) + end.y() * share),
                        (float) (start.z() * (1 - share) + end.z() * share)));
        return views;
    }

    /** Returns a count that takes a share of its pixels from the second measurement, and the rest from the first. */
    private static Measurement between(Measurement from, Measurement to, double share) {
        Measurement.Builder builder = new Measurement.Builder();
        builder.addAll(from, 1 - share);
        builder.addAll(to, share);
        return builder.build(false);
    }
}
