package dev.mipscope.diagnostics.trace;

import dev.mipscope.base.Units;
import dev.mipscope.config.Settings;
import dev.mipscope.diagnostics.trace.PoolSizing.EstimateOnly;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.streaming.trace.TraceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds the smallest pool that keeps a trace sharp, by replaying the trace at many pool sizes on up to eight threads.
 * Closing the search waits for its threads.
 */
public final class PoolSearch implements AutoCloseable {
    /** How many pool sizes are tried for the curve when the user names none. */
    private static final int USUAL_SIZES = 10;

    /** The largest size that the search picks for the curve is at most this many times the smallest. */
    private static final int USUAL_SIZE_RANGE = 12;

    /** MemoryMargin takes at most a quarter of a pool, so a pool of this many times a demand holds both. */
    private static final double ROOM_FOR_MARGIN = 4 / 3.0;

    /** How often a pool that is too small is doubled before the search gives up. */
    private static final int MOST_DOUBLINGS = 8;

    /** Threads are limited because each replay has a whole streamer of its own. */
    private static final int MOST_THREADS = 8;

    /** Tries one pool size. */
    public interface Trial {
        boolean isEnough(double poolMb) throws TraceException;
    }

    private final ExecutorService threads = Executors.newFixedThreadPool(
            Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()),
            task -> new Thread(task, "mipscope-sweep"));
    private final Sweep sweep;
    private final double wantedPercent;
    private final PoolSizing.Progress progress;
    private final AtomicInteger done = new AtomicInteger();

    PoolSearch(Sweep sweep, double wantedPercent, PoolSizing.Progress progress) {
        this.sweep = sweep;
        this.wantedPercent = wantedPercent;
        this.progress = progress;
    }

    PoolSizing run(TraceFacts facts, List<Double> givenSizes) throws TraceException {
        // Progress has a step for each size and three more: the run with no limit, the search without measured demand,
        // and the final bisection.
        int steps = (givenSizes.isEmpty() ? USUAL_SIZES : givenSizes.size()) + 3;
        // A pool size of 0 means no limit.
        Future<Point> unlimitedRun = start(() -> sweep.at(0), steps);
        Future<Optional<EstimateOnly>> estimate = start(this::estimateOnly, steps);
        List<Future<Point>> runs = new ArrayList<>();
        for (double size : givenSizes.isEmpty() ? usualSizes(await(unlimitedRun)) : givenSizes) {
            runs.add(start(() -> sweep.at(size), steps));
        }
        List<Point> curve = new ArrayList<>();
        for (Future<Point> run : runs) {
            curve.add(await(run));
        }
        Point unlimited = await(unlimitedRun);
        Predicate<Judgement> goal = judgement -> judgement.approaches(wantedPercent, unlimited.judgement());
        if (givenSizes.isEmpty() && !unlimited.judgement().isUnknown()) {
            refine(curve, goal, ampleMb(unlimited.judgement().poolPeakBytes()));
        }
        int first = firstThatIsEnough(curve, goal);
        Optional<EstimateOnly> estimateOnly = await(estimate);
        progress.report(steps, steps);
        return new PoolSizing(
                facts,
                sweep.itinerary(),
                wantedPercent,
                unlimited,
                List.copyOf(curve),
                first < curve.size() ? Optional.of(curve.get(first)) : Optional.empty(),
                estimateOnly);
    }

    @Override
    public void close() {
        // Runs that have not started are dropped. Those under way end by themselves, at once if they were cancelled.
        threads.shutdownNow();
        try {
            threads.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns sizes in a geometric series, up to one that holds the peak demand of an unlimited pool. */
    private static List<Double> usualSizes(Point unlimited) {
        double most = ampleMb(peakDemandBytes(unlimited.outcome().stats()));
        double floorMb = Units.toMegabytes(unlimited.outcome().peakFloorBytes()) * ROOM_FOR_MARGIN;
        double least = Math.min(most, Math.max(most / USUAL_SIZE_RANGE, floorMb));
        return IntStream.range(0, USUAL_SIZES)
                .mapToObj(i -> Math.max(1, Math.rint(most * Math.pow(least / most, 1 - i / (USUAL_SIZES - 1.0)))))
                .distinct()
                .toList();
    }

    /**
     * Returns the index from which on every size meets the goal, or the curve's length if the largest size does not.
     * Sharpness can dip as a pool grows, so a size that meets the goal does not prove that larger ones do.
     */
    private static int firstThatIsEnough(List<Point> curve, Predicate<Judgement> goal) {
        int first = curve.size();
        while (first > 0 && goal.test(curve.get(first - 1).judgement())) {
            first--;
        }
        return first;
    }

    /**
     * Adds to the curve the smallest whole size that is enough, above the curve's largest size that is not.
     *
     * @param ampleMb a size that is probably enough, where the search starts if no size of the curve is
     */
    private void refine(List<Point> curve, Predicate<Judgement> goal, double ampleMb) throws TraceException {
        int first = firstThatIsEnough(curve, goal);
        double tooSmallMb = first == 0 ? 0 : curve.get(first - 1).poolMb();
        Trial trial = size -> goal.test(sweep.judge(size));
        // Even the largest size, which holds all that is wanted, may fall short: it evicts mips that are no longer
        // wanted and must reload them later, whereas an unlimited pool keeps them. The search then goes higher.
        Optional<Double> best = first < curve.size()
                ? Optional.of(bisect(trial, tooSmallMb, curve.get(first).poolMb()))
                : search(trial, tooSmallMb, Math.max(ampleMb, tooSmallMb + 1));
        if (best.isPresent()
                && (first == curve.size() || best.get() < curve.get(first).poolMb())) {
            curve.add(first, sweep.at(best.get()));
        }
    }

    /** Finds the pool that the same goal takes when the planner goes by the distance estimate alone. */
    private Optional<EstimateOnly> estimateOnly() throws TraceException {
        Sweep unmeasured = sweep.with(sweep.overrides().with(Settings.USE_MEASURED_DEMAND, "False"));
        // A pool size of 0 means no limit.
        Judgement unlimited = unmeasured.judge(0);
        Trial trial = unlimited.isUnknown()
                ? size -> unmeasured.rerun(size).stats().peakOverBudgetBytes() == 0
                : size -> unmeasured.judge(size).approaches(wantedPercent, unlimited);
        return search(trial, 0, ampleMb(unlimited.poolPeakBytes())).map(size -> new EstimateOnly(size, unlimited));
    }

    /**
     * Finds the smallest whole size above {@code tooSmallMb} that is enough. It doubles {@code likelyMb} until that is
     * enough and then bisects, and returns nothing if the doubling gives up.
     */
    public static Optional<Double> search(Trial trial, double tooSmallMb, double likelyMb) throws TraceException {
        double low = tooSmallMb;
        double high = likelyMb;
        for (int doublings = 0; doublings <= MOST_DOUBLINGS && high <= PoolSizing.LARGEST_POOL_MB; doublings++) {
            if (trial.isEnough(high)) {
                return Optional.of(bisect(trial, low, high));
            }
            low = high;
            high *= 2;
        }
        return Optional.empty();
    }

    private static double bisect(Trial trial, double tooSmallMb, double enoughMb) throws TraceException {
        double low = tooSmallMb;
        double high = enoughMb;
        while (high - low > 1) {
            double middle = Math.floor((low + high) / 2);
            if (trial.isEnough(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    private static long peakDemandBytes(StreamingStats stats) {
        return stats.peakWantedBytes() + stats.nonStreamingBytes();
    }

    /** Returns a pool size, in whole MB, that holds a demand as well as the MemoryMargin. */
    private static double ampleMb(long bytes) {
        return Math.max(1, Math.ceil(Units.toMegabytes(bytes) * ROOM_FOR_MARGIN));
    }

    private <T> Future<T> start(Callable<T> work, int steps) {
        return threads.submit(() -> {
            T result = work.call();
            progress.report(done.incrementAndGet(), steps);
            return result;
        });
    }

    private static <T> T await(Future<T> run) throws TraceException {
        try {
            return run.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TraceException fault) {
                throw fault;
            }
            throw new IllegalStateException(e.getCause());
        }
    }
}
