package dev.mipscope.app.selftest;

import dev.mipscope.base.Units;
import dev.mipscope.console.text.Formats;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.util.Arrays;

/**
 * The median cost of some work for the GPU.
 *
 * @param submitSeconds how long the calling thread took to hand it over
 * @param finishSeconds how long it took from the same start until the GPU had done it
 */
record Timing(double submitSeconds, double finishSeconds) {
    private static final int ROUNDS = 9;

    @FunctionalInterface
    interface Work {
        void record() throws OutOfDeviceMemoryException;
    }

    static Timing of(TestBench bench, Work work) throws OutOfDeviceMemoryException {
        double[] submit = new double[ROUNDS];
        double[] finish = new double[ROUNDS];
        bench.finish();
        for (int round = 0; round < ROUNDS; round++) {
            long startNanos = System.nanoTime();
            work.record();
            bench.gpu.submit(bench.list);
            submit[round] = Units.secondsSince(startNanos);
            bench.finish();
            finish[round] = Units.secondsSince(startNanos);
        }
        return new Timing(median(submit), median(finish));
    }

    /** Returns a result that passes, and gives both times for {@code what}. */
    CheckResult report(String what) {
        return CheckResult.passed(Formats.decimal(1000 * finishSeconds, 2) + " ms " + what + ", "
                        + Formats.decimal(1000 * submitSeconds, 2) + " ms of it to submit")
                .with("seconds", finishSeconds)
                .with("submitSeconds", submitSeconds);
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
