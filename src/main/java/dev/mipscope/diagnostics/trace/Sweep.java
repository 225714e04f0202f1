package dev.mipscope.diagnostics.trace;

import dev.mipscope.base.Units;
import dev.mipscope.config.PriceFormat;
import dev.mipscope.config.Settings;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.plan.PlanCache;
import dev.mipscope.streaming.policy.Pricing;
import dev.mipscope.streaming.replay.ItineraryBuilder;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.replay.PoolJudge;
import dev.mipscope.streaming.replay.Rerun;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Replays one trace through a simulated streamer, at any pool size. A size of 0 means no limit. Any thread may use it.
 * {@link PoolSearch} chooses the sizes.
 */
public final class Sweep {
    /**
     * The result at one pool size, where 0 is no limit.
     *
     * @param outcome the replay with the recorded timing, including the blur after camera cuts. The percentages below
     *     are its figures, and NaN if the trace has no measurement
     * @param judgement the sharpness at the views where the camera stood, once settled, and in motion, on which a pool
     *     is recommended
     */
    public record Point(double poolMb, Rerun.Outcome outcome, Judgement judgement) {
        public double sharpPercent() {
            return outcome.sharpness().map(SharpnessStats::meanPercent).orElse(Double.NaN);
        }

        public double sourceSharpPercent() {
            return outcome.sharpness().map(SharpnessStats::meanSourcePercent).orElse(Double.NaN);
        }

        public double minSharpPercent() {
            return outcome.sharpness().map(SharpnessStats::minPercent).orElse(Double.NaN);
        }

        public long peakOverBudgetBytes() {
            return outcome.stats().peakOverBudgetBytes();
        }

        /** Returns the JSON fields that SweepPool and Report both give for a pool size. */
        public JsonFields fields() {
            return new JsonFields()
                    .put("poolMB", poolMb)
                    .put("worstViewSharpPercent", judgement.worstViewPercent())
                    .put("worstViewSourceSharpPercent", judgement.worstViewSourcePercent())
                    .put("motionSharpPercent", judgement.motionPercent())
                    .put("sharpPercent", sharpPercent())
                    .put("idealSharpPercent", outcome.idealPercent())
                    .put("sourceSharpPercent", sourceSharpPercent())
                    .put("peakOverBudgetBytes", peakOverBudgetBytes());
        }
    }

    // Together, the plan caches of one command take at most an eighth of the heap, and at most 512 MB.
    private static final int HEAP_BYTES_PER_CACHE_BYTE = 8;
    private static final long MOST_CACHE_BYTES = 512L * Units.MB;

    private final Path trace;
    private final DecodedTrace decoded;
    private final PlanCache cache;
    private final ReplayOverrides overrides;
    private final Supplier<Device> devices;
    private final BooleanSupplier cancelled;
    private @Nullable Itinerary itinerary;

    /**
     * Makes a sweep of a trace file.
     *
     * @param overrides settings that replace the recorded ones
     * @param devices gives a new device with no GPU each time
     */
    public Sweep(Path trace, ReplayOverrides overrides, Supplier<Device> devices, BooleanSupplier cancelled) {
        this(trace, new DecodedTrace(trace, cancelled), newCache(1), overrides, devices, cancelled);
    }

    private Sweep(
            Path trace,
            DecodedTrace decoded,
            PlanCache cache,
            ReplayOverrides overrides,
            Supplier<Device> devices,
            BooleanSupplier cancelled) {
        this.trace = trace;
        this.decoded = decoded;
        this.cache = cache;
        this.overrides = overrides;
        this.devices = devices;
        this.cancelled = cancelled;
    }

    public ReplayOverrides overrides() {
        return overrides;
    }

    public TraceFacts readFacts() throws TraceException {
        TraceSummary summary = new TraceSummary();
        return TraceFacts.of(trace, summary, decoded.read(summary));
    }

    /**
     * Passes on every entry of the trace. If the overrides set {@code PriceAs}, each texture's size is changed to what
     * it would be in that format.
     */
    public void read(Consumer<TraceEntry> entries) throws TraceException {
        Optional<PriceFormat> price = overrides.price();
        decoded.read(entry -> entries.accept(
                entry instanceof TraceEntry.TextureAdded added
                        ? new TraceEntry.TextureAdded(
                                added.texture(),
                                added.name(),
                                added.group(),
                                added.cinematicMips(),
                                Pricing.price(added.chain(), price),
                                added.readable(),
                                added.isKeptAsPalette())
                        : entry));
    }

    /** Returns a sweep of the same trace under other settings. */
    public Sweep with(ReplayOverrides others) throws TraceException {
        Sweep sweep = new Sweep(trace, decoded, cache, others, devices, cancelled);
        sweep.itinerary = itinerary();
        return sweep;
    }

    /** Returns where the trace's camera stood and when it moved. The first call reads the trace. */
    public synchronized Itinerary itinerary() throws TraceException {
        if (itinerary == null) {
            ItineraryBuilder builder = new ItineraryBuilder();
            read(builder);
            itinerary = builder.build();
        }
        return itinerary;
    }

    /** Replays the trace twice at a pool size: once for {@link #rerun} and once for {@link #judge}. */
    public Point at(double poolMb) throws TraceException {
        return new Point(poolMb, rerun(poolMb), judge(poolMb));
    }

    /** Replays the trace with its recorded timing, and returns what Stat Streaming would have shown at the end. */
    public Rerun.Outcome rerun(double poolMb) throws TraceException {
        try (Rerun rerun = new Rerun(devices.get(), sized(poolMb), cache, cancelled)) {
            return finish(rerun::accept, rerun::finish);
        } catch (OutOfDeviceMemoryException e) {
            throw outOfMemory(e);
        }
    }

    /**
     * Returns how sharp a pool size keeps the settled views and the motion, which is all that a recommendation needs.
     */
    public Judgement judge(double poolMb) throws TraceException {
        Itinerary route = itinerary();
        try (PoolJudge judge = new PoolJudge(devices.get(), sized(poolMb), cache, route, cancelled)) {
            return finish(judge::accept, judge::finish);
        } catch (OutOfDeviceMemoryException e) {
            throw outOfMemory(e);
        }
    }

    /**
     * Returns a cache for the planning that all runs of a trace have in common.
     *
     * @param cachesAtOnce how many such caches the command uses at one time, which divide the room between them
     */
    public static PlanCache newCache(int cachesAtOnce) {
        return new PlanCache(cacheBytes(Runtime.getRuntime().maxMemory(), cachesAtOnce));
    }

    static long cacheBytes(long heapBytes, int cachesAtOnce) {
        return Math.min(MOST_CACHE_BYTES, heapBytes / HEAP_BYTES_PER_CACHE_BYTE) / cachesAtOnce;
    }

    private ReplayOverrides sized(double poolMb) {
        return overrides.with(Settings.POOL_SIZE, BigDecimal.valueOf(poolMb).toPlainString());
    }

    private <T> T finish(Consumer<TraceEntry> entries, Supplier<T> result) throws TraceException {
        read(entries);
        try {
            return result.get();
        } catch (RuntimeException e) {
            // A malformed trace can still fail here, because its last entries reach the planner only now.
            throw TraceException.malformed(trace, e);
        }
    }

    private TraceException outOfMemory(OutOfDeviceMemoryException cause) {
        return new TraceException("There is no memory to run " + trace + " again: " + cause.getMessage() + ".", cause);
    }
}
