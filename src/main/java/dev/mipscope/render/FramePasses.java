package dev.mipscope.render;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.render.cull.DrawQueue;
import dev.mipscope.render.cull.DrawQueue.Role;
import dev.mipscope.render.cull.DrawQueue.Source;
import dev.mipscope.render.cull.VisibleSet;
import dev.mipscope.render.draw.DrawSection;
import dev.mipscope.render.draw.FrameConstants;
import dev.mipscope.render.draw.Pipelines;
import dev.mipscope.render.draw.RenderLayer;
import dev.mipscope.render.shadow.Shadows;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.render.tint.TintPass;
import dev.mipscope.scene.model.Fog;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records and submits a frame: the shadow maps that are stale, the scene, and the encoding for display. */
final class FramePasses implements AutoCloseable {
    private final Gpu gpu;
    private final CommandList commands = new CommandList("frame");
    private final DrawQueue queue;
    private final PipelineHandle backdrop;
    private final PipelineHandle encode;
    private final PipelineHandle outlined;
    private final Descriptor pointSampler;
    private final Shadows shadows;
    private final TintPass tints;
    private final FrameConstants constants = new FrameConstants();
    private final Consumer<CommandList> sceneBindings = this::bindScene;
    private boolean anyLit;
    private boolean lit;

    FramePasses(Gpu gpu, Pipelines pipelines) {
        this.gpu = gpu;
        backdrop = pipelines.fullScreen("viewer/backdrop.frag", Depth.TEST);
        encode = pipelines.fullScreen("viewer/encode.frag", Depth.OFF);
        outlined = pipelines.fullScreen("viewer/outlined.frag", Depth.OFF);
        pointSampler = gpu.sampler(SamplerDesc.clamped(TextureSampler.Filter.POINT));
        shadows = new Shadows(gpu);
        queue = new DrawQueue(gpu);
        tints = new TintPass(gpu, pipelines);
    }

    /** Updates the passes after the world's objects have changed. The drawables must be prepared. */
    void setObjects(List<DrawSection> sections) {
        shadows.setObjects(sections);
        anyLit = sections.stream().anyMatch(DrawSection::isAnyLit);
    }

    void draw(VisibleSet visible, @Nullable Fog fog, FrameTargets targets, DebugColoring coloring)
            throws OutOfDeviceMemoryException {
        constants.setCamera(visible.frustum(), fog);
        lit = coloring.painter() == null && anyLit && visible.showsAnythingLit();
        queue.beginPicture(visible);
        if (lit) {
            shadows.aim(visible.frustum());
            shadows.refresh(queue);
            shadows.writeConstants(constants);
        }

        commands.transition(targets.scene.texture, ResourceState.RENDER_TARGET);
        commands.transition(targets.depth.texture, ResourceState.DEPTH_WRITE);
        gpu.submit(commands);
        if (coloring.painter() != null) {
            tints.paint(visible, constants, targets.scenePass.whole(), coloring.painter());
        } else {
            queueScene(visible);
            queue.submit(targets.scenePass, sceneBindings);
        }
        if (coloring.highlighted() != null) {
            tints.highlight(visible, constants, targets.scenePass.whole(), coloring.highlighted());
        }
        encode(targets, coloring.painter() != null);
    }

    DrawQueue queue() {
        return queue;
    }

    /** Frees the shadow maps, which the next picture creates again. */
    void releaseTargets() {
        shadows.close();
    }

    @Override
    public void close() {
        shadows.close();
        queue.close();
    }

    /**
     * Queues the scene's draws. Solid ones are grouped by whether their vertices are in the buffer arena or in ordinary
     * buffers, so that each group batches. The depth prepass switches between the groups once, and the colour pass
     * switches back once.
     */
    private void queueScene(VisibleSet visible) {
        // Large meshes and foliage overlap too much for sorting alone. With a depth prepass, each pixel is shaded once.
        queueSolids(visible, Role.DEPTH, Source.ARENA);
        queueSolids(visible, Role.DEPTH, Source.OTHER_BUFFERS);
        queueSolids(visible, Role.COLOR, Source.OTHER_BUFFERS);
        queueSolids(visible, Role.COLOR, Source.ARENA);
        queue.addFullScreen(backdrop);
        queue.add(visible.draws(RenderLayer.SKY), Role.COLOR, Source.ANY);
        queue.add(visible.draws(RenderLayer.DECAL), Role.COLOR, Source.ANY);
        queue.add(visible.draws(RenderLayer.BLENDED), Role.COLOR, Source.ANY);
    }

    private void queueSolids(VisibleSet visible, Role role, Source source) {
        queue.add(visible.draws(RenderLayer.OPAQUE), role, source);
        queue.add(visible.draws(RenderLayer.MASKED), role, source);
    }

    private void bindScene(CommandList list) {
        if (lit) {
            shadows.bind(list);
        }
        constants.bind(list);
    }

    /** Resolves the scene and encodes it as sRGB. Outlines need single-sample targets. */
    private void encode(FrameTargets targets, boolean withOutlines) {
        commands.transition(targets.depth.texture, withOutlines ? ResourceState.SHADER_READ : ResourceState.UNDEFINED);
        if (targets.isMultisampled()) {
            commands.transition(targets.scene.texture, ResourceState.COPY_SOURCE);
            commands.transition(targets.resolved.texture, ResourceState.COPY_DEST);
            commands.resolve(targets.scene.texture, targets.resolved.texture);
        }
        commands.transition(targets.resolved.texture, ResourceState.SHADER_READ);
        commands.transition(targets.picture.texture, ResourceState.RENDER_TARGET);
        commands.beginPass(targets.encodePass);
        commands.setTexture(0, targets.resolved.view, pointSampler);
        if (withOutlines) {
            commands.setTexture(1, targets.depth.view, pointSampler);
        }
        commands.setPipeline(withOutlines ? outlined : encode);
        commands.draw(0, 3);
        commands.endPass();
        gpu.submit(commands);
    }
}
