package dev.mipscope.app.selftest;

import dev.mipscope.base.Units;
import dev.mipscope.console.text.Formats;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.resource.PipelineHandle;

/** Keeps the GPU busy, and checks that its timers count some time, but no more than has passed. */
final class TimerCheck implements DriverCheck {
    private static final int PASSES = 8;
    private static final int DRAWS_IN_A_PASS = 64;

    /** The GPU's time may exceed the CPU's by this factor, as their clocks do not run at quite the same rate. */
    private static final double SLACK = 1.1;

    @Override
    public String name() {
        return "Timers";
    }

    @Override
    public CheckResult run(TestBench bench) {
        Device device = bench.gpu.device();
        PipelineHandle pipeline = bench.fullScreenPipeline("sample.frag");
        // The earlier checks' timers are collected, and the shader is compiled, before the clock starts.
        bench.draw(pipeline, () -> bench.list.draw(0, 3));
        long startNanos = System.nanoTime();
        long busyBeforeNanos = device.busyNanos();
        if (busyBeforeNanos == Device.UNTIMED) {
            return CheckResult.skipped("the driver has no timers");
        }
        for (int pass = 0; pass < PASSES; pass++) {
            bench.draw(pipeline, () -> {
                for (int draw = 0; draw < DRAWS_IN_A_PASS; draw++) {
                    bench.list.draw(0, 3);
                }
            });
        }
        long busyNanos = device.busyNanos() - busyBeforeNanos;
        long wallNanos = System.nanoTime() - startNanos;
        String detail = Formats.decimal(Units.toMillis(busyNanos), 2) + " ms of GPU time in "
                + Formats.decimal(Units.toMillis(wallNanos), 2) + " ms";
        CheckResult result = busyNanos > 0 && busyNanos <= SLACK * wallNanos
                ? CheckResult.passed(detail)
                : CheckResult.failed(detail);
        return result.with("gpuSeconds", Units.toSeconds(busyNanos)).with("seconds", Units.toSeconds(wallNanos));
    }
}
