package dev.mipscope.bench.allocator;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How fast the arena's allocator is, and how often it finds no room in a block that is nearly full. */
public final class AllocatorBenchmark implements Benchmark {
    private static final String RIVAL = "VMA's virtual block";
    private static final int TIMED_STEPS = 2_000_000;
    private static final int CROWDED_STEPS = 400_000;
    private static final Workload.Mix MESHES = new Workload.Mix(256, 256 << 10);

    /** These mixes range from many small meshes to a few large ones. */
    private static final List<Workload.Mix> MIXES = List.of(
            new Workload.Mix(64, 1 << 20),
            MESHES,
            new Workload.Mix(16 << 10, 256 << 10),
            new Workload.Mix(4 << 10, 4 << 20));

    @Override
    public List<Row> run(Folders folders) throws Exception {
        return List.of(speed(), failures());
    }

    private static Row speed() throws Exception {
        Workload workload = new Workload(1, TIMED_STEPS, MESHES, 0.75);
        Replays.FinalState ours = Replays.ours(workload);
        Replays.FinalState vma = Replays.vma(workload);
        if (ours.failures() + vma.failures() > 0
                || ours.used() != vma.used()
                || Math.max(ours.highestEnd(), vma.highestEnd()) > Workload.CAPACITY) {
            throw new IllegalStateException("The allocators did different work: ours=" + ours + " vma=" + vma);
        }
        List<Samples> sides = Rounds.alternate(
                5,
                15,
                () -> nanosPerStep(workload, Replays::ours, ours),
                () -> nanosPerStep(workload, Replays::vma, vma));
        return Row.speedUp(
                "Arena allocate and free", RIVAL, Target.atLeast(1.5, "x faster"), sides.get(0), sides.get(1), "ns");
    }

    private static double nanosPerStep(
            Workload workload, Function<Workload, Replays.FinalState> replay, Replays.FinalState expected)
            throws Exception {
        double millis = Rounds.cpuMillis(() -> {
            if (!replay.apply(workload).equals(expected)) {
                throw new IllegalStateException("The same sequence ended otherwise than " + expected);
            }
        });
        return millis * 1e6 / TIMED_STEPS;
    }

    /** A round is one seed, played with each mix. */
    private static Row failures() {
        List<Double> ours = new ArrayList<>();
        List<Double> vma = new ArrayList<>();
        for (int seed = 1; seed <= 9; seed++) {
            double ourFailures = 0;
            double vmaFailures = 0;
            for (Workload.Mix mix : MIXES) {
                Workload workload = new Workload(seed, CROWDED_STEPS, mix, 0.95);
                ourFailures += Replays.ours(workload).failures();
                vmaFailures += Replays.vma(workload).failures();
            }
            ours.add(ourFailures);
            vma.add(vmaFailures);
        }
        return Row.costRatio(
                "Failed allocations with the arena 95% full",
                RIVAL, Target.atMost(1, "x as many"), new Samples(ours), new Samples(vma), "failures");
    }
}
