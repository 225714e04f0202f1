package dev.mipscope.render;

import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.base.Vec3;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.feedback.FeedbackDraws;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.device.ResidencyManager;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.render.cull.VisibleSet;
import dev.mipscope.render.draw.BoundMaterial;
import dev.mipscope.render.draw.DrawList;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.FrameConstants;
import dev.mipscope.render.draw.LodConstants;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.SampleCamera;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Draws a {@link Renderer}'s visible objects again, into the feedback target. Close it before the renderer. */
public final class MeasureDraws implements FeedbackDraws, AutoCloseable {
    /** Gives the picture's camera and its size in pixels, as they are at each call. */
    public record Viewport(Supplier<Camera> camera, IntSupplier width, IntSupplier height) {}

    private final Renderer renderer;
    private final ResidencyManager residency;
    private final Viewport viewport;
    private final MeasurePipelines pipelines;
    private final LodConstants lodConstants;
    private final FrameConstants frame = new FrameConstants();
    private @Nullable VisibleSet visibleSet;

    public MeasureDraws(
            Gpu gpu,
            Renderer renderer,
            Viewport viewport,
            Function<StreamedTexture, CountedTexture> textures,
            Function<StreamedObject, DemandScale> scales) {
        this.renderer = renderer;
        this.viewport = viewport;
        residency = gpu.residency();
        lodConstants = new LodConstants(gpu);
        pipelines = new MeasurePipelines(gpu, lodConstants, textures, scales);
    }

    /**
     * Makes later counts assume other samplers than those in use. The function is given a texture and the sampler that
     * its material asks for, and returns the sampler to assume.
     */
    public void assumeSamplers(BiFunction<StreamedTexture, SamplerDesc, SamplerDesc> samplers) {
        lodConstants.assumeSamplers(map -> samplers.apply(map.texture(), map.requestedSampler()));
    }

    @Override
    public boolean describe(MeasurementKey key) {
        if (width() < 1 || height() < 1) {
            return false;
        }
        visibleSet = renderer.visibleSet(viewport.camera().get(), width(), height());
        key.restart(visibleSet.frustum());
        key.addSetup(width());
        key.addSetup(height());
        key.addSetup(renderer.worldRevision());
        for (int i = 0; i < visibleSet.materials().size(); i++) {
            BoundMaterial material = visibleSet.materials().get(i).material;
            for (int m = 0; m < material.maps().size(); m++) {
                BoundMaterial.BoundMap map = material.maps().get(m);
                key.addSetup(map.binding().sampler(map.requestedSampler()).slot());
                key.addSetup(map.texture().width());
                key.addSetup(map.texture().height());
            }
            key.addAlphaMips(material.alphaMips());
        }
        key.addMotion(visibleSet.candidatesVersion());
        for (int i = 0; i < visibleSet.dynamic().size(); i++) {
            Drawable drawable = visibleSet.dynamic().get(i);
            key.addMotion(drawable.hashCode());
            key.addMotion(drawable.transform.version());
        }
        return true;
    }

    @Override
    public boolean aim(SampleCamera other) {
        if (width() < 1 || height() < 1) {
            return false;
        }
        Camera camera = viewport.camera().get();
        visibleSet = renderer.visibleSetFrom(camera.movedTo(poseOf(other)), camera, width(), height());
        // The player's view may exceed the mesh budget or evict other meshes, but a predicted camera may do neither.
        return residency.refused().isEmpty() && residency.hasRoomFor(visibleSet.absentMeshBytes());
    }

    @Override
    public int width() {
        return viewport.width().getAsInt();
    }

    @Override
    public int height() {
        return viewport.height().getAsInt();
    }

    @Override
    public int size() {
        return draws().size();
    }

    @Override
    public DrawReads reads(int index) {
        return pipelines.presentReads(draws().drawable(index));
    }

    @Override
    public boolean isPeeled(int index) {
        Drawable drawable = draws().drawable(index);
        return !drawable.layer.isSolid() && pipelines.of(drawable).peeled;
    }

    @Override
    public void prepare(int targetWidth, int targetHeight) throws OutOfDeviceMemoryException {
        renderer.makeReady(Objects.requireNonNull(visibleSet));
        frame.setCamera(visibleSet.frustum(), null);
        lodConstants.setPixelSize((float) targetWidth / width(), (float) targetHeight / height());
    }

    @Override
    public void record(CommandList list, int layer, boolean sampled) {
        frame.bind(list);
        lodConstants.setFollowsBlendedLayer(layer > 1);
        DrawList draws = draws();
        PipelineHandle bound = null;
        BoundMaterial material = null;
        BufferHandle indices = null;
        for (int i = 0; i < draws.size(); i++) {
            if (layer > 0 && !isPeeled(i)) {
                continue;
            }
            Drawable drawable = draws.drawable(i);
            MeasurePipelines.Entry entry = pipelines.of(drawable);
            if (layer == 0 && entry.reads.blended()) {
                continue;
            }
            PipelineHandle pipeline = pipelines.pipeline(drawable, entry, sampled);
            if (!pipeline.equals(bound)) {
                bound = pipeline;
                indices = null;
                list.setPipeline(pipeline);
            }
            if (!drawable.material.equals(material)) {
                material = drawable.material;
                material.bind(list);
                lodConstants.bind(material, list);
            }
            drawable.transform.setDrawNumber(i + 1);
            indices = drawable.draw(list, draws.firstIndex(i), draws.indexCount(i), indices);
        }
    }

    @Override
    public void close() {
        pipelines.close();
    }

    private static CameraPose poseOf(SampleCamera camera) {
        Vec3 eye = camera.eye();
        Vec3 forward = camera.forward();
        return CameraPose.heading(
                new Vector3f((float) eye.x(), (float) eye.y(), (float) eye.z()),
                Math.atan2(forward.x(), -forward.z()),
                Math.atan2(forward.y(), Math.hypot(forward.x(), forward.z())),
                1,
                (float) Math.toDegrees(camera.fovYRadians()));
    }

    private DrawList draws() {
        return Objects.requireNonNull(visibleSet).draws();
    }
}
