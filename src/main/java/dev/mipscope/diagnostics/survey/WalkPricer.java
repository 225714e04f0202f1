package dev.mipscope.diagnostics.survey;

import dev.mipscope.config.Settings;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.config.layers.SavedValue;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import dev.mipscope.diagnostics.trace.PoolSearch;
import dev.mipscope.diagnostics.trace.PoolSizing;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.plan.PlanCache;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.replay.PoolJudge;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Finds the pool for moving through a scene. It turns a survey's walks, which are short camera paths, into the entries
 * of a trace, and a {@link PoolJudge} replays those as it does for SweepPool. Each walk starts with streaming settled.
 */
public final class WalkPricer {
    /** The time from one view of a walk to the next, which is how often a running streamer gets a pixel count. */
    public static final double STEP_SECONDS = Timers.TENTH_SECOND;

    private static final LoadedWorld EMPTY = new LoadedWorld(List.of(), List.of());

    private final SurveyProfile profile;
    private final List<SurveyedTexture> textures;
    private final PlanCache cache;
    private final List<TraceEntry> entries = new ArrayList<>();
    private final List<Itinerary.Visit> starts = new ArrayList<>();
    private final List<Itinerary.Leg> legs = new ArrayList<>();
    private LoadedWorld world = EMPTY;
    private Set<JournalEntry.Drawn> sightings = Set.of();
    private double seconds;

    /**
     * Makes the trace of some walks.
     *
     * @param pricersAtOnce how many pricers run at one time, this one included; they divide the heap's room for caches
     */
    public WalkPricer(
            SurveyProfile profile, List<SurveyedTexture> textures, List<List<SurveyView>> walks, int pricersAtOnce) {
        cache = Sweep.newCache(pricersAtOnce);
        this.profile = profile;
        this.textures = textures;
        entries.add(new TraceEntry.Configured(SavedValue.of(profile.config()), profile.anisotropy()));
        walks.forEach(this::add);
    }

    /**
     * Returns the smallest whole pool, from {@code leastMb} up, that is 99% sharp on average in motion, or within a
     * percentage point of an unlimited pool if even that is less sharp. It is empty if the walks saw no textured pixel.
     */
    public OptionalLong poolMb(long leastMb, Supplier<Device> devices, BooleanSupplier cancelled)
            throws TraceException {
        Judgement least = judge(leastMb, devices, cancelled);
        if (least.isUnknown()) {
            return OptionalLong.empty();
        } else if (least.reaches(PoolSizing.USUAL_SHARP_PERCENT)) {
            return OptionalLong.of(leastMb);
        }
        // A pool size of 0 means no limit.
        Judgement unlimited = judge(0, devices, cancelled);
        if (least.approaches(PoolSizing.USUAL_SHARP_PERCENT, unlimited)) {
            return OptionalLong.of(leastMb);
        }
        return PoolSearch.search(
                        size -> judge((long) size, devices, cancelled)
                                .approaches(PoolSizing.USUAL_SHARP_PERCENT, unlimited),
                        (double) leastMb,
                        Math.ceil(1.5 * leastMb))
                .map(size -> OptionalLong.of(size.longValue()))
                .orElse(OptionalLong.empty());
    }

    private Judgement judge(long poolMb, Supplier<Device> devices, BooleanSupplier cancelled) throws TraceException {
        ReplayOverrides sized = ReplayOverrides.NONE.with(Settings.POOL_SIZE, Long.toString(poolMb));
        try (PoolJudge judge =
                new PoolJudge(devices.get(), sized, cache, new Itinerary(List.of(), starts, legs), cancelled)) {
            for (TraceEntry entry : entries) {
                BackgroundJob.check(cancelled);
                judge.accept(entry);
            }
            return judge.finish();
        } catch (OutOfDeviceMemoryException e) {
            throw new TraceException("There is no memory to price the walks: " + e.getMessage() + ".", e);
        }
    }

    private void add(List<SurveyView> walk) {
        seconds += STEP_SECONDS;
        double startSeconds = seconds;
        entries.add(new TraceEntry.Cut());
        journal(new JournalEntry.PredictionEnded());
        show(walk.get(0));
        // Streaming settles at the start of the walk, but that view is not judged: only the motion is.
        starts.add(new Itinerary.Visit(entries.size(), /* view= */ 0, /* counted= */ false, /* isStop= */ true));
        entries.add(new TraceEntry.Stop(seconds, /* counted= */ false));
        for (SurveyView view : walk.subList(1, walk.size())) {
            seconds += STEP_SECONDS;
            show(view);
            entries.add(new TraceEntry.Frame(seconds));
        }
        legs.add(new Itinerary.Leg(startSeconds, seconds));
    }

    /** Adds the entries that take the streamer from the last view to this one. */
    private void show(SurveyView view) {
        Set<JournalEntry.Drawn> now = new LinkedHashSet<>(view.sightings());
        for (JournalEntry.Drawn gone : sightings) {
            if (!now.contains(gone)) {
                journal(new JournalEntry.Drawn(gone.texture(), gone.untracked(), /* drawn= */ false, seconds));
            }
        }
        if (!view.world().equals(world)) {
            load(view.world());
        }
        now.stream().filter(sighting -> !sightings.contains(sighting)).forEach(this::journal);
        sightings = now;
        entries.add(new TraceEntry.Views(List.of(profile.viewpointOf(view))));
        journal(new JournalEntry.Measured(profile.countOf(view)));
        profile.predictionsAt(view).forEach(this::journal);
    }

    /** Adds the entries that replace the loaded textures and objects with those of another part of the scene. */
    private void load(LoadedWorld next) {
        Set<Integer> before = Set.copyOf(world.textures());
        Set<Integer> after = Set.copyOf(next.textures());
        world.objects().forEach(object -> journal(new JournalEntry.ObjectRemoved(object.object())));
        world.textures().stream()
                .filter(id -> !after.contains(id))
                .forEach(id -> entries.add(new TraceEntry.TextureGone(id)));
        for (int id : next.textures()) {
            if (!before.contains(id)) {
                // An image that could not be opened is added as a readable texture of one texel, so that it blurs no
                // pixel.
                entries.add(profile.traceEntryOf(textures.get(id), /* isReadable= */ true));
            }
            if (next.forceOf(id) != (before.contains(id) ? world.forceOf(id) : Force.NONE)) {
                entries.add(new TraceEntry.Forcing(id, next.forceOf(id), /* cinematic= */ false));
            }
        }
        next.objects().forEach(this::journal);
        world = next;
    }

    private void journal(JournalEntry change) {
        entries.add(new TraceEntry.Changed(change));
    }
}
