package dev.mipscope.feedback;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.streaming.measure.CameraSampler;
import dev.mipscope.streaming.measure.PixelCount;
import dev.mipscope.streaming.measure.SampleCamera;
import org.jspecify.annotations.Nullable;

/**
 * Samples a renderer's scene from the cameras that the intake asks for, through a {@link FeedbackPass} of its own. It may
 * share its draws with the pass that counts the true picture. Owned by the device's thread.
 */
public final class CameraFeedbackPass implements CameraSampler, AutoCloseable {
    private final AimedDraws draws;
    private final FeedbackPass pass;

    public CameraFeedbackPass(Gpu gpu, AimedDraws draws) {
        this.draws = draws;
        // Only an exact count gives warnings.
        pass = new FeedbackPass(gpu, draws, warning -> {});
    }

    @Override
    public double aspect() {
        return (double) Math.max(1, draws.width()) / Math.max(1, draws.height());
    }

    @Override
    public void startSample(SampleCamera camera) {
        if (aim(camera)) {
            pass.startSample();
        }
    }

    @Override
    public boolean isSampling() {
        return pass.isSampling();
    }

    @Override
    public @Nullable PixelCount pollSample() {
        return pass.pollSample();
    }

    @Override
    public @Nullable PixelCount sampleNow(SampleCamera camera) {
        return aim(camera) ? pass.countNow(false) : null;
    }

    @Override
    public void close() {
        pass.close();
    }

    private boolean aim(SampleCamera camera) {
        return pass.canDraw() && draws.aim(camera);
    }
}
