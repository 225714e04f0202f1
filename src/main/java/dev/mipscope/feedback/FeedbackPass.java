package dev.mipscope.feedback;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.measure.CameraSampler;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.PixelCount;
import dev.mipscope.streaming.measure.PixelCounter;
import dev.mipscope.streaming.measure.SampleCamera;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts pixels by having a renderer draw into an integer target, and reading that back. Layer 0 holds what is not
 * blended, and fills the depth buffer. The later layers peel off the blended draws, topmost first, so that every
 * texture that shows through at a pixel is counted. Owned by the device's thread.
 *
 * <p>An <em>exact</em> count covers every pixel and blocks. A <em>sample</em> covers one pixel in each tile and is
 * usually read back some frames later. A pass has at most one sample in flight, so the player's camera and the
 * predicted cameras need a pass each. The two passes may share one {@link FeedbackDraws}.
 */
public final class FeedbackPass implements PixelCounter, CameraSampler, DeviceResetListener, AutoCloseable {
    /** Each sampled pixel stands for a square of pixels with this side. */
    private static final int TILE_SIDE = 8;

    private static final int MOST_BLENDED_LAYERS = 32;
    private static final int MOST_SAMPLED_BLENDED_LAYERS = 4;

    private final Gpu gpu;
    private final FeedbackDraws draws;
    private final Consumer<String> warnings;
    private final Descriptor pointSampler;
    private final CommandList list = new CommandList("measuring");
    private final Runnable submission;
    private @Nullable FeedbackTargets sampleTargets;

    /** The targets of an exact count are as large as the picture, and so are kept only until the next frame. */
    private @Nullable FeedbackTargets exactTargets;

    // Two histograms take turns, so that sampling needs no new memory.
    private FeedbackHistogram returned = new FeedbackHistogram();
    private FeedbackHistogram filling = new FeedbackHistogram();

    /** How many layers of a sample the GPU may still be working on; 0 if no sample is on its way. */
    private int pendingLayers;

    private long pendingFence;

    public FeedbackPass(Gpu gpu, FeedbackDraws draws, Consumer<String> warnings) {
        this.gpu = gpu;
        this.draws = draws;
        this.warnings = warnings;
        pointSampler = gpu.sampler(SamplerDesc.clamped(TextureSampler.Filter.POINT));
        submission = () -> gpu.submit(list);
        gpu.addResetListener(this);
    }

    @Override
    public boolean describe(MeasurementKey key) {
        return canDraw() && draws.describe(key);
    }

    @Override
    public double aspect() {
        return (double) Math.max(1, draws.width()) / Math.max(1, draws.height());
    }

    @Override
    public void startSample(SampleCamera camera) {
        if (canDraw() && draws.aim(camera)) {
            startSample();
        }
    }

    @Override
    public void startSample() {
        dropSample();
        if (draws.size() > FeedbackTexel.MOST_DRAWS) {
            return;
        }
        try {
            FeedbackTargets targets =
                    sized(sampleTargets, "sampled pixels", tiles(draws.width()), tiles(draws.height()));
            sampleTargets = targets;
            int layers = 1 + Math.min(begin(targets, /* exact= */ false), MOST_SAMPLED_BLENDED_LAYERS);
            for (int layer = 0; layer < layers; layer++) {
                draw(targets, layer, layer);
            }
            pendingLayers = layers;
            pendingFence = gpu.timeline().currentFence();
        } catch (OutOfDeviceMemoryException e) {
            // The picture needs the room more than a sample does.
            sampleTargets = closed(sampleTargets);
        }
    }

    @Override
    public boolean isSampling() {
        return pendingLayers > 0;
    }

    @Override
    public @Nullable PixelCount pollSample() {
        exactTargets = closed(exactTargets);
        return isSampling() && gpu.timeline().hasPassed(pendingFence) ? finishSample() : null;
    }

    @Override
    public void dropSample() {
        pendingLayers = 0;
    }

    @Override
    public @Nullable PixelCount countNow(boolean exact) {
        if (!exact) {
            startSample();
            gpu.timeline().stall();
            return isSampling() ? finishSample() : null;
        }
        dropSample();
        if (draws.size() > FeedbackTexel.MOST_DRAWS) {
            warnings.accept("A picture of more than " + FeedbackTexel.MOST_DRAWS + " draws cannot be measured.");
            return null;
        }
        try {
            return countEveryPixel();
        } catch (OutOfDeviceMemoryException e) {
            warnings.accept("Out of GPU memory for counting every pixel: " + e.getMessage() + ".");
            return null;
        }
    }

    @Override
    public @Nullable PixelCount sampleNow(SampleCamera camera) {
        return canDraw() && draws.aim(camera) ? countNow(/* exact= */ false) : null;
    }

    /** Frees the targets. The latest count stays valid, since it does not depend on the device. */
    @Override
    public void beforeReset() {
        dropSample();
        sampleTargets = closed(sampleTargets);
        exactTargets = closed(exactTargets);
    }

    @Override
    public void close() {
        gpu.removeResetListener(this);
        beforeReset();
    }

    private boolean canDraw() {
        return gpu.device().caps().drawsPixels() && !gpu.device().isLost();
    }

    private @Nullable PixelCount countEveryPixel() throws OutOfDeviceMemoryException {
        FeedbackTargets targets = sized(exactTargets, "every pixel", draws.width(), draws.height());
        exactTargets = targets;
        // One draw takes several layers where its triangles overlap, so only an empty layer shows that none is left.
        int layers = begin(targets, /* exact= */ true) == 0 ? 1 : 1 + MOST_BLENDED_LAYERS;
        for (int layer = 0; layer < layers; layer++) {
            draw(targets, layer, /* slot= */ 0);
            gpu.timeline().stall();
            if (gpu.device().isLost()) {
                return null;
            }
            if (!filling.addLayer(targets.texels(0)) && layer > 0) {
                break;
            }
        }
        filling.trim();
        return takeFilled();
    }

    /** Numbers the draws in an empty histogram, and returns how many of them are peeled. */
    private int begin(FeedbackTargets targets, boolean exact) throws OutOfDeviceMemoryException {
        draws.prepare(targets.width, targets.height);
        filling.restart(exact, Math.round((float) draws.width() * draws.height() / (targets.width * targets.height)));
        int peeled = 0;
        for (int i = 0; i < draws.size(); i++) {
            filling.addDraw(draws.reads(i));
            peeled += draws.isPeeled(i) ? 1 : 0;
        }
        return peeled;
    }

    /** Submits a layer, and copies it to the readback buffer numbered {@code slot}. */
    private void draw(FeedbackTargets targets, int layer, int slot) throws OutOfDeviceMemoryException {
        targets.reserve(layer, slot);
        try {
            Descriptor before = targets.begin(layer, list);
            if (before != null) {
                list.setTexture(FeedbackDraws.LAYER_BEFORE_BINDING, before, pointSampler);
            }
            draws.record(list, layer, !filling.isExact());
            targets.end(layer, slot, list);
        } catch (RuntimeException e) {
            // Recording fails if the context is lost, since no shader compiles. The next count must not find half a
            // pass.
            list.discard();
            throw e;
        }
        draws.submit(submission);
    }

    private @Nullable PixelCount finishSample() {
        int layers = pendingLayers;
        dropSample();
        if (gpu.device().isLost()) {
            return null;
        }
        for (int layer = 0; layer < layers; layer++) {
            filling.addLayer(Objects.requireNonNull(sampleTargets).texels(layer));
        }
        return takeFilled();
    }

    private PixelCount takeFilled() {
        FeedbackHistogram spare = returned;
        returned = filling;
        filling = spare;
        return returned;
    }

    /** Returns targets of a size, reusing the old ones if they match. If there is no memory, the old ones stay open. */
    private FeedbackTargets sized(@Nullable FeedbackTargets old, String label, int width, int height)
            throws OutOfDeviceMemoryException {
        if (old != null && old.width == width && old.height == height) {
            return old;
        }
        FeedbackTargets resized = new FeedbackTargets(gpu, label, width, height);
        closed(old);
        return resized;
    }

    private static int tiles(int pixels) {
        return (pixels + TILE_SIDE - 1) / TILE_SIDE;
    }

    /** Closes targets, if there are any, and returns null for their field. */
    private static @Nullable FeedbackTargets closed(@Nullable FeedbackTargets targets) {
        if (targets != null) {
            targets.close();
        }
        return null;
    }
}
