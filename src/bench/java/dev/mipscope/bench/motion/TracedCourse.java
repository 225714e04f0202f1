package dev.mipscope.bench.motion;

import dev.mipscope.config.Settings;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.replay.Rerun;
import dev.mipscope.streaming.trace.TraceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The trace of a course, and the smallest pools in which its mean is 99% sharp. Each is in MB, without the margin. */
final class TracedCourse {
    private static final double SHARP_PERCENT = 99;
    private static final double STEP_MB = 0.25;
    private static final double FIRST_GUESS_MB = 16;
    private static final double LARGEST_MB = 1024;

    private final Path trace;
    private final double marginMb;

    private TracedCourse(Path trace, double marginMb) {
        this.trace = trace;
        this.marginMb = marginMb;
    }

    /** Flies a course on OpenGL, from a settled start and with no limit on the pool. Each setting is {@code Key=Value}. */
    static TracedCourse record(Course course, Path trace, double marginMb, String... settings) throws Exception {
        List<String> all = new ArrayList<>(List.of("PoolSize=0", "MemoryMargin=" + marginMb));
        all.addAll(List.of(settings));
        Flight.run(course, "Record \"" + trace + "\"; ResetStats", all);
        return new TracedCourse(trace, marginMb);
    }

    double poolMb() throws TraceException {
        return smallestPoolMb(ReplayOverrides.NONE, marginMb, TracedCourse::meanPercent);
    }

    /** Returns the pool that the estimate by distance needs, when it neither measures nor looks ahead. */
    double estimatePoolMb() throws TraceException {
        ReplayOverrides plain =
                ReplayOverrides.NONE.with(Settings.USE_MEASURED_DEMAND, "False").with(Settings.PREDICT_CAMERA, "False");
        return smallestPoolMb(plain, marginMb, TracedCourse::meanPercent);
    }

    /** Returns the pool of a streamer that loads at once, and holds only what each frame reads. It needs no margin. */
    double idealPoolMb() throws TraceException {
        return smallestPoolMb(
                ReplayOverrides.NONE.with(Settings.PREDICT_CAMERA, "False"), 0, Rerun.Outcome::idealPercent);
    }

    private static double meanPercent(Rerun.Outcome outcome) {
        return outcome.sharpness().orElseThrow().meanPercent();
    }

    /** Returns infinity if no pool is enough. A large pool is found to within a hundredth. */
    private double smallestPoolMb(ReplayOverrides overrides, double extraMb, ToDoubleFunction<Rerun.Outcome> percent)
            throws TraceException {
        Sweep sweep = new Sweep(trace, overrides, NoneDevice::new, () -> false);
        double tooSmallMb = 0;
        double enoughMb = FIRST_GUESS_MB;
        while (percent.applyAsDouble(sweep.rerun(enoughMb + extraMb)) < SHARP_PERCENT) {
            if (enoughMb >= LARGEST_MB) {
                return Double.POSITIVE_INFINITY;
            }
            tooSmallMb = enoughMb;
            enoughMb *= 2;
        }
        while (enoughMb - tooSmallMb > Math.max(STEP_MB, enoughMb / 100)) {
            double middleMb = (tooSmallMb + enoughMb) / 2;
            if (percent.applyAsDouble(sweep.rerun(middleMb + extraMb)) >= SHARP_PERCENT) {
                enoughMb = middleMb;
            } else {
                tooSmallMb = middleMb;
            }
        }
        return enoughMb;
    }
}
