package dev.mipscope.bench;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Measures the sides of a comparison in turn, so that a change in the machine's speed falls on all of them alike. */
public final class Rounds {
    /** Does one round of work and returns what it cost, in a unit of its choice. */
    @FunctionalInterface
    public interface Side {
        double measure() throws Exception;
    }

    @FunctionalInterface
    public interface Work {
        void run() throws Exception;
    }

    private static final double NANOS_PER_MILLI = 1e6;

    private Rounds() {}

    /**
     * Returns each side's samples, in the order of the sides, without those of the warm-up. Each round starts one side
     * later than the round before, so that none always runs in the wake of the same other.
     */
    public static List<Samples> alternate(int warmUpRounds, int rounds, Side... sides) throws Exception {
        List<List<Double>> costs = Stream.<List<Double>>generate(ArrayList::new)
                .limit(sides.length)
                .toList();
        for (int round = 0; round < warmUpRounds + rounds; round++) {
            for (int turn = 0; turn < sides.length; turn++) {
                int side = (round + turn) % sides.length;
                double cost = sides[side].measure();
                if (round >= warmUpRounds) {
                    costs.get(side).add(cost);
                }
            }
        }
        return costs.stream().map(Samples::new).toList();
    }

    public static double wallMillis(Work work) throws Exception {
        long startNanos = System.nanoTime();
        work.run();
        return (System.nanoTime() - startNanos) / NANOS_PER_MILLI;
    }

    /** Returns the calling thread's own processor time, which leaves out other threads, the collector and other programs. */
    public static double cpuMillis(Work work) throws Exception {
        long startNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNanos) / NANOS_PER_MILLI;
    }
}
