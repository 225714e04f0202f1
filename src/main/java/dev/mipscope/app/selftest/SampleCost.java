package dev.mipscope.app.selftest;

import dev.mipscope.feedback.DrawReads;
import dev.mipscope.feedback.FeedbackDraws;
import dev.mipscope.feedback.FeedbackPass;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.PixelCount;
import java.util.List;
import java.util.Objects;

/**
 * Times one pass of the GPU feedback that counts which mips a sample of the pixels read. It draws one surface that
 * fills the picture, so a real scene adds the cost of its geometry.
 */
record SampleCost(int width, int height) implements DriverCheck {
    /** The mip level that {@code sample.frag} reports for every pixel. */
    private static final int LEVEL = 2;

    @Override
    public String name() {
        return "Sample";
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        try (FeedbackPass pass =
                new FeedbackPass(bench.gpu, new Surface(bench.fullScreenPipeline("sample.frag")), text -> {})) {
            Timing timing = Timing.of(bench, pass::startSample);
            PixelsAtLevel found = new PixelsAtLevel();
            Objects.requireNonNull(pass.pollSample(), "the sample did not come back")
                    .accept(found);
            return found.pixels == width * height
                    ? timing.report("for " + width + " x " + height)
                    : CheckResult.failed(
                            found.pixels + " of " + width * height + " pixels were counted at their level");
        }
    }

    private static final class PixelsAtLevel implements PixelCount.Visitor {
        private int pixels;
        private boolean isAtLevel;

        @Override
        public void read(CountedTexture texture, DemandScale scale, int lod) {
            isAtLevel = lod == LEVEL * Measurement.QUARTERS_PER_LEVEL;
        }

        @Override
        public void add(int groupPixels) {
            pixels += isAtLevel ? groupPixels : 0;
        }
    }

    private final class Surface implements FeedbackDraws {
        private final DrawReads reads = new DrawReads(DemandScale.NONE, false, List.of(new DrawReads.Read(0, () -> 0)));
        private final PipelineHandle pipeline;

        Surface(PipelineHandle pipeline) {
            this.pipeline = pipeline;
        }

        @Override
        public boolean describe(MeasurementKey key) {
            key.restart(this);
            return true;
        }

        @Override
        public int width() {
            return width;
        }

        @Override
        public int height() {
            return height;
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public DrawReads reads(int index) {
            return reads;
        }

        @Override
        public boolean isPeeled(int index) {
            return false;
        }

        @Override
        public void prepare(int targetWidth, int targetHeight) {}

        @Override
        public void record(CommandList list, int layer, boolean sampled) {
            list.setPipeline(pipeline);
            list.draw(0, 3);
        }
    }
}
