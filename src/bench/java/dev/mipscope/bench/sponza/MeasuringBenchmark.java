package dev.mipscope.bench.sponza;

import static org.lwjgl.opengl.GL45C.glFinish;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.bench.motion.Flight;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Shaded frames from the middle of each leg of the flight, where the camera moves and so every sample is taken. The GPU
 * is drained round the measuring, so that each frame is its own baseline: two runs would differ by more than the cost
 * itself.
 */
public final class MeasuringBenchmark implements Benchmark {
    private static final String WHAT = "Cost of all sampling while the camera moves";
    private static final String AGAINST = "The frame without it";
    private static final Row.Target TARGET = Row.Target.atMost(5, "%");

    /** So many frames hold four samples of the true camera, four from ahead of it, and one from each camera of the ring. */
    private static final int FRAMES_PER_ROUND = 24;

    /** The camera must have moved for a while before it is predicted. These frames are not drawn or timed. */
    private static final int LEAD_IN_FRAMES = 30;

    private record Cost(double measuringMillis, double restMillis) {}

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Optional<Sponza> found = Sponza.find(folders);
        if (found.isEmpty()) {
            return List.of(Row.skipped(WHAT, AGAINST, TARGET, Sponza.MISSING));
        }
        Sponza sponza = found.get();
        List<Cost> costs = new ArrayList<>();
        try (OffscreenGl gl = OffscreenGl.open();
                Flight flight =
                        new Flight(sponza.glide(), gl.device(), true, List.of("PoolSize=32", "MaxAnisotropy=1"))) {
            flight.engine.streamInAtLoad();
            fly(flight, LEAD_IN_FRAMES);
            for (int frame = Sponza.FRAMES_PER_LEG / 2; frame < sponza.frames(); frame += Sponza.FRAMES_PER_LEG) {
                costs.add(fly(flight, frame));
            }
            if (flight.status().sharpness().isEmpty()) {
                throw new IllegalStateException("nothing was measured");
            }
        }
        Samples measuring =
                new Samples(costs.stream().map(Cost::measuringMillis).toList());
        Samples rest = new Samples(costs.stream().map(Cost::restMillis).toList());
        List<Double> percents =
                measuring.over(rest).stream().map(share -> 100 * share).toList();
        return List.of(new Row(WHAT, AGAINST, TARGET, percents, measuring.against(rest, "ms")));
    }

    private static Cost fly(Flight flight, int firstFrame) throws Exception {
        for (int frame = firstFrame - LEAD_IN_FRAMES; frame < firstFrame; frame++) {
            flight.moveTo(frame);
            flight.engine.update();
            flight.sampleInIsolation();
            flight.cull();
        }
        glFinish();
        double measuring = 0;
        double rest = 0;
        for (int frame = firstFrame; frame < firstFrame + FRAMES_PER_ROUND; frame++) {
            flight.moveTo(frame);
            rest += drainedMillis(flight.engine::update);
            rest += drainedMillis(flight::cull);
            measuring += drainedMillis(flight::sampleInIsolation);
            rest += drainedMillis(flight::draw);
        }
        return new Cost(measuring / FRAMES_PER_ROUND, rest / FRAMES_PER_ROUND);
    }

    private static double drainedMillis(Rounds.Work work) throws Exception {
        return Rounds.wallMillis(() -> {
            work.run();
            glFinish();
        });
    }
}
