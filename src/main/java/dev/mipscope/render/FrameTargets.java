package dev.mipscope.render;

import dev.mipscope.base.Scalars;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.RenderTarget;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureDesc.TargetFormat;
import dev.mipscope.render.draw.SplitPass;
import java.util.ArrayList;
import java.util.List;

/** The render targets for one resolution and sample count. */
final class FrameTargets implements AutoCloseable {
    /** The scene's colour in linear light, so that blending and multisample resolves are correct. */
    final RenderTarget scene;

    final RenderTarget depth;

    final RenderTarget resolved;

    /** The final image, encoded as sRGB for display. */
    final RenderTarget picture;

    final SplitPass scenePass;
    final PassDesc encodePass;

    private final Gpu gpu;
    private final int width;
    private final int height;
    private final int samples;
    private final int askedSamples;
    private final List<RenderTarget> all = new ArrayList<>();

    private FrameTargets(Gpu gpu, int width, int height, int samples, int askedSamples)
            throws OutOfDeviceMemoryException {
        this.askedSamples = askedSamples;
        this.gpu = gpu;
        this.width = width;
        this.height = height;
        this.samples = samples;
        scene = add("scene", TargetFormat.RGBA16F, samples);
        depth = add("scene depth", TargetFormat.DEPTH32F, samples);
        resolved = samples > 1 ? add("resolved scene", TargetFormat.RGBA16F, 1) : scene;
        picture = add("picture", TargetFormat.RGBA8, 1);
        scenePass = new SplitPass(new PassDesc("scene", scene.attachment, depth.attachment, true));
        encodePass = new PassDesc("encode", picture.attachment, null, false);
    }

    /** Creates targets with the most samples, up to {@code askedSamples}, that the device supports and has room for. */
    static FrameTargets create(Gpu gpu, int width, int height, int askedSamples) throws OutOfDeviceMemoryException {
        int supported = Scalars.clamp(askedSamples, 1, gpu.device().caps().maxSamples());
        int samples = Integer.highestOneBit(supported);
        // After the first failure, the same sample count is tried again. Each later failure halves it.
        for (boolean flushed = false; ; flushed = true) {
            try {
                return new FrameTargets(gpu, width, height, samples, askedSamples);
            } catch (OutOfDeviceMemoryException e) {
                if (flushed && samples == 1) {
                    throw e;
                }
                samples /= flushed ? 2 : 1;
                // The old targets, and those of this failed attempt, are freed only after a fence.
                gpu.timeline().flush();
            }
        }
    }

    int samples() {
        return samples;
    }

    boolean suits(int wantedWidth, int wantedHeight, int wantedSamples) {
        return width == wantedWidth && height == wantedHeight && askedSamples == wantedSamples;
    }

    boolean isMultisampled() {
        return samples > 1;
    }

    @Override
    public void close() {
        all.forEach(RenderTarget::close);
        all.clear();
    }

    private RenderTarget add(String label, TargetFormat format, int sampleCount) throws OutOfDeviceMemoryException {
        try {
            RenderTarget target =
                    new RenderTarget(gpu, new TextureDesc.Target(label, format, width, height, sampleCount));
            all.add(target);
            return target;
        } catch (OutOfDeviceMemoryException e) {
            close();
            throw e;
        }
    }
}
