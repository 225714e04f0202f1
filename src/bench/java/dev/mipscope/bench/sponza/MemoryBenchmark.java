package dev.mipscope.bench.sponza;

import dev.mipscope.base.Units;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.motion.Flight;
import dev.mipscope.config.Settings;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.diagnostics.trace.Sweep;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.trace.TraceException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The least texture memory in which Sponza is 99% sharp on average. A sweep of a recording finds each pool, and a run
 * on OpenGL with that pool gives the peak that is quoted. Fixed-step runs repeat exactly, so there is one round.
 */
public final class MemoryBenchmark implements Benchmark {
    private enum Tour {
        /** A cut to each view, which counts once it has streamed in. */
        STOPS("Peak texture memory for 99% sharp Sponza, waiting at each view") {
            @Override
            void fly(Sponza sponza, Flight flight) {
                for (int frame = 0; frame < sponza.frames(); frame += Sponza.FRAMES_PER_LEG) {
                    flight.cutTo(frame);
                    flight.engine.api().streamAll(Duration.ofMinutes(1));
                }
            }
        },
        /** Every frame counts, so the time that a mip takes to be missed, loaded and faded in does too. */
        NONSTOP("Peak texture memory for 99% sharp Sponza, flying without a stop") {
            @Override
            void fly(Sponza sponza, Flight flight) {
                flight.flyAll();
            }
        };

        final String what;

        Tour(String what) {
            this.what = what;
        }

        abstract void fly(Sponza sponza, Flight flight);
    }

    private record Run(double poolMb, double peakMb, double sharpPercent) {
        boolean isSharp() {
            return sharpPercent >= Sponza.SHARP_PERCENT;
        }
    }

    private record Rival(String name, Row.Target target) {}

    private static final Rival JMONKEY = new Rival("jMonkeyEngine 3.8.1", Row.Target.atLeast(15, "x less"));
    private static final Rival ALL_MIPS =
            new Rival("Our own with all mips resident", Row.Target.atLeast(3.5, "x less"));
    private static final Rival ESTIMATE = new Rival("Our estimate-only mode", Row.Target.atLeast(1.5, "x less"));
    private static final Rival IDEAL = new Rival("The ideal from SweepPool, margin aside", Row.Target.atMost(1.2, "x"));

    private static final double MARGIN_MB = 2;
    private static final double STEP_MB = 0.25;

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> found = Sponza.find(folders);
        List<Row> rows = new ArrayList<>();
        if (found.isEmpty()) {
            for (Tour tour : Tour.values()) {
                for (Rival rival : tour == Tour.STOPS
                        ? List.of(JMONKEY, ALL_MIPS, ESTIMATE, IDEAL)
                        : List.of(JMONKEY, ALL_MIPS, ESTIMATE)) {
                    rows.add(Row.skipped(tour.what, rival.name(), rival.target(), Sponza.MISSING));
                }
            }
            return rows;
        }
        Sponza sponza = found.get();
        double jMonkeyMb = jMonkeyMb(folders, sponza);
        double allMipsMb = fly(sponza, Tour.STOPS, 0, "bUseTextureStreaming=False", Optional.empty())
                .peakMb();
        for (Tour tour : Tour.values()) {
            Path trace = folders.work().resolve("sponza.trace");
            fly(sponza, tour, 0, "UseMeasuredDemand=True", Optional.of(trace));
            double roomyMb = Math.ceil(allMipsMb) + 2 * MARGIN_MB;
            Run ours = smallestRun(sponza, tour, trace, true, roomyMb);
            Run estimate = smallestRun(sponza, tour, trace, false, roomyMb);
            rows.add(row(tour, JMONKEY, jMonkeyMb / ours.peakMb(), ours.peakMb(), jMonkeyMb));
            rows.add(row(tour, ALL_MIPS, allMipsMb / ours.peakMb(), ours.peakMb(), allMipsMb));
            rows.add(row(tour, ESTIMATE, estimate.peakMb() / ours.peakMb(), ours.peakMb(), estimate.peakMb()));
            // The motion benchmark compares the nonstop glide with the ideal.
            if (tour == Tour.STOPS) {
                double idealMb = smallestPoolMb(
                        trace, true, roomyMb, point -> point.outcome().idealPercent());
                if (idealMb >= roomyMb) {
                    throw new IllegalStateException("the ideal is not sharp enough in any pool");
                }
                double plannedMb = ours.poolMb() - MARGIN_MB;
                rows.add(row(tour, IDEAL, plannedMb / idealMb, plannedMb, idealMb));
            }
        }
        return rows;
    }

    private static double jMonkeyMb(Folders folders, Sponza sponza) throws Exception {
        Launches launches = new Launches(folders, sponza);
        String line =
                launches.jMonkey(sponza.views(), JMonkeyViewer.TEXTURE_BYTES).line();
        return Units.toMegabytes(Long.parseLong(line.substring(JMonkeyViewer.TEXTURE_BYTES.length())));
    }

    /** Starts from the sweep's answer, grows the pool until a real run agrees, and takes back what it overshot. */
    private static Run smallestRun(Sponza sponza, Tour tour, Path trace, boolean measured, double roomyMb)
            throws Exception {
        double poolMb = smallestPoolMb(trace, measured, roomyMb, Sweep.Point::sharpPercent);
        String mode = "UseMeasuredDemand=" + measured;
        double tooSmallMb = poolMb - STEP_MB;
        Run best = fly(sponza, tour, poolMb, mode, Optional.empty());
        for (double stepMb = STEP_MB; !best.isSharp(); stepMb *= 2) {
            tooSmallMb = best.poolMb();
            if (tooSmallMb + stepMb > roomyMb) {
                throw new IllegalStateException("no pool up to " + tooSmallMb + " MB is sharp enough");
            }
            best = fly(sponza, tour, tooSmallMb + stepMb, mode, Optional.empty());
        }
        while (best.poolMb() - tooSmallMb > STEP_MB) {
            Run run = fly(sponza, tour, (tooSmallMb + best.poolMb()) / 2, mode, Optional.empty());
            if (run.isSharp()) {
                best = run;
            } else {
                tooSmallMb = run.poolMb();
            }
        }
        return best;
    }

    private static double smallestPoolMb(
            Path trace, boolean measured, double roomyMb, ToDoubleFunction<Sweep.Point> percent) throws TraceException {
        ReplayOverrides mode = ReplayOverrides.NONE.with(Settings.USE_MEASURED_DEMAND, Boolean.toString(measured));
        Sweep sweep = new Sweep(trace, mode, NoneDevice::new, () -> false);
        int tooFewSteps = (int) (MARGIN_MB / STEP_MB);
        int enoughSteps = (int) (roomyMb / STEP_MB);
        while (enoughSteps - tooFewSteps > 1) {
            int steps = (enoughSteps + tooFewSteps) / 2;
            if (percent.applyAsDouble(sweep.at(steps * STEP_MB)) >= Sponza.SHARP_PERCENT) {
                enoughSteps = steps;
            } else {
                tooFewSteps = steps;
            }
        }
        return enoughSteps * STEP_MB;
    }

    private static Run fly(Sponza sponza, Tour tour, double poolMb, String setting, Optional<Path> trace)
            throws Exception {
        List<String> settings = List.of("PoolSize=" + poolMb, "MemoryMargin=" + MARGIN_MB, "MaxAnisotropy=1", setting);
        try (OffscreenGl gl = OffscreenGl.open();
                Flight flight = new Flight(sponza.glide(), gl.device(), true, settings)) {
            flight.countPixels();
            flight.engine.streamInAtLoad();
            long loadPeakBytes = flight.status().stats().poolPeakBytes();
            flight.execute(trace.map(file -> "Record \"" + file + "\"; ").orElse("") + "ResetStats");
            tour.fly(sponza, flight);
            return new Run(
                    poolMb,
                    Units.toMegabytes(
                            Math.max(loadPeakBytes, flight.status().stats().poolPeakBytes())),
                    flight.status().sharpness().orElseThrow().meanPercent());
        }
    }

    private static Row row(Tour tour, Rival rival, double ratio, double oursMb, double theirsMb) {
        return new Row(
                tour.what, rival.name(), rival.target(), List.of(ratio), Samples.against(oursMb, theirsMb, "MB"));
    }
}
