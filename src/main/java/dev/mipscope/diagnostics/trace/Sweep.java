package dev.mipscope.diagnostics.trace;

import dev.mipscope.config.Overrides;
import dev.mipscope.config.Settings;
import dev.mipscope.gpu.Device;
import dev.mipscope.gpu.OutOfDeviceMemoryException;
import dev.mipscope.streaming.Judgement;
import dev.mipscope.streaming.PoolJudge;
import dev.mipscope.streaming.Rerun;
import dev.mipscope.streaming.SharpnessStats;
import dev.mipscope.streaming.trace.Entry;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.ItineraryBuilder;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one trace again at any pool size. Any thread may use it. {@link PoolSizing} chooses the sizes. */
public final class Sweep {
    /**
     * One size; 0 is no limit.
     *
     * @param outcome the run as it was recorded, idle time and all. The percentages below are its figures, and NaN if
     *     the trace has no measurement
     * @param judgement its views and its motion, on which a pool is recommended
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
    }

    private final Path trace;
    private final Overrides overrides;
    private final Supplier<Device> devices;
    private final BooleanSupplier cancelled;
    private @Nullable Itinerary itinerary;

    /** {@code devices} gives a new device with no GPU each time. */
    public Sweep(Path trace, Overrides overrides, Supplier<Device> devices, BooleanSupplier cancelled) {
        this.trace = trace;
        this.overrides = overrides;
        this.devices = devices;
        this.cancelled = cancelled;
    }

    public Path trace() {
        return trace;
    }

    public Overrides overrides() {
        return overrides;
    }

    public Supplier<Device> devices() {
        return devices;
    }

    public BooleanSupplier cancelled() {
        return cancelled;
    }

    /** The same trace under other settings. */
    public Sweep with(Overrides others) throws TraceException {
        Sweep sweep = new Sweep(trace, others, devices, cancelled);
        sweep.itinerary = itinerary();
        return sweep;
    }

    /** The first call reads the trace. */
    public synchronized Itinerary itinerary() throws TraceException {
        if (itinerary == null) {
            ItineraryBuilder builder = new ItineraryBuilder();
            read(builder);
            itinerary = builder.build();
        }
        return itinerary;
    }

    public Point at(double poolMb) throws TraceException {
        return new Point(poolMb, rerun(poolMb), judge(poolMb));
    }

    /** The half of {@link #at} that keeps the recorded frames. */
    public Rerun.Outcome rerun(double poolMb) throws TraceException {
        try (Rerun rerun = new Rerun(devices.get(), sized(poolMb), cancelled)) {
            return finish(rerun::accept, rerun::finish);
        } catch (OutOfDeviceMemoryException e) {
            throw outOfMemory(e);
        }
    }

    /** The half of {@link #at} that a recommendation needs. */
    public Judgement judge(double poolMb) throws TraceException {
        Itinerary route = itinerary();
        try (PoolJudge judge = new PoolJudge(devices.get(), sized(poolMb), route, cancelled)) {
            return finish(judge::accept, judge::finish);
        } catch (OutOfDeviceMemoryException e) {
            throw outOfMemory(e);
        }
    }

    private Overrides sized(double poolMb) {
        return overrides.with(Settings.POOL_SIZE, BigDecimal.valueOf(poolMb).toPlainString());
    }

    private void read(Consumer<Entry> entries) throws TraceException {
        TraceReader.read(trace, entry -> {
            Job.check(cancelled);
            entries.accept(entry);
        });
    }

    private <T> T finish(Consumer<Entry> entries, Supplier<T> result) throws TraceException {
        read(entries);
        try {
            return result.get();
        } catch (RuntimeException e) {
            // The last entries reach the planner only now.
            throw TraceException.senseless(trace, e);
        }
    }

    private TraceException outOfMemory(OutOfDeviceMemoryException cause) {
        return new TraceException("There is no memory to run " + trace + " again: " + cause.getMessage() + ".", cause);
    }
}
