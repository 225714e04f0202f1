package dev.mipscope.render;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.RenderTarget;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.TextureBinding;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.render.cull.VisibleSet;
import dev.mipscope.render.draw.Drawables;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.Pipelines;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.RenderWorld;
import dev.mipscope.scene.model.Interior;
import dev.mipscope.scene.model.SceneObject;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Draws a world, as it is at each call, into a picture of its own. Owned by the device's thread; close it before the
 * arena.
 */
public final class Renderer implements DeviceResetListener, AutoCloseable {
    private final Gpu gpu;
    private final RenderWorld world;
    private final Drawables drawables;
    private final Pipelines pipelines;
    private final FramePasses passes;
    private final VisibleSet visible;

    /** What a predicted camera sees. It is kept apart so that culling for it never disturbs {@link #visible}. */
    private final VisibleSet visibleFromOther;

    private @Nullable Frustum frustum;
    private @Nullable FrameTargets targets;
    private DebugColoring coloring = DebugColoring.NONE;
    private boolean closed;

    /** Uploads the world's meshes and compiles the shaders that they need. */
    public Renderer(Gpu gpu, BufferArena arena, RenderWorld world, Function<StreamedTexture, TextureBinding> bindings) {
        this.gpu = gpu;
        this.world = world;
        visible = new VisibleSet(gpu.parallelRecorder().workers());
        drawables = new Drawables(gpu, arena, world, bindings);
        pipelines = new Pipelines(gpu);
        try {
            passes = new FramePasses(gpu, pipelines);
            prepare();
        } catch (RuntimeException e) {
            pipelines.close();
            drawables.close();
            throw e;
        }
        visibleFromOther = new VisibleSet(gpu.parallelRecorder().workers());
        gpu.addResetListener(this);
    }

    /**
     * Finds what the camera sees and marks its textures as drawn. A picture with no area, as of a minimised window,
     * keeps the last view's textures marked, so that they are not streamed out meanwhile.
     */
    public void cull(Camera camera, int width, int height) {
        follow(camera, width, height);
        visible.markTexturesDrawn();
    }

    /**
     * Returns what a picture of this size, which must have an area, would show now. It marks nothing as drawn, and the
     * next call of the renderer rewrites the result.
     */
    VisibleSet visibleSet(Camera camera, int width, int height) {
        follow(camera, width, height);
        prepare();
        return visible;
    }

    /**
     * Returns what {@code other} would see. Objects that an interior's walls hide from {@code camera}, which is the
     * picture's own, are left out.
     */
    VisibleSet visibleSetFrom(Camera other, Camera camera, int width, int height) {
        follow(camera, width, height);
        prepare();
        visibleFromOther.update(drawables.sections(), new Frustum(other, (float) width / height));
        return visibleFromOther;
    }

    /** Puts on the GPU all that drawing a visible set needs. */
    void makeReady(VisibleSet set) throws OutOfDeviceMemoryException {
        set.useMeshes();
        passes.queue().beginPicture(set);
    }

    /** Returns a number that changes with the world's set of objects. */
    long worldRevision() {
        return world.revision();
    }

    /** Brings the drawables up to date with the world, and culls them if they or the view have changed. */
    private void follow(Camera camera, int width, int height) {
        boolean changed = drawables.follow();
        float aspect = (float) width / height;
        if (width > 0 && height > 0 && (frustum == null || !frustum.isViewOf(camera, aspect))) {
            frustum = new Frustum(camera, aspect);
            changed = true;
        }
        if (changed && frustum != null) {
            drawables.wallOff(walledOff(frustum));
            visible.update(drawables.sections(), frustum);
        }
    }

    /**
     * Culls, brings the meshes on the GPU up to date, then draws and submits the picture, unless it has no area or the
     * device is simulated and draws nothing. A mesh that the device has no room for is left out.
     *
     * @param samples the MSAA samples for each pixel; rounded down to a power of two that the device supports and has
     *     room for
     * @throws OutOfDeviceMemoryException if there is no room for a shadow map or a picture of this size
     */
    public void draw(Camera camera, int width, int height, int samples) throws OutOfDeviceMemoryException {
        while (true) {
            try {
                drawOrRefuse(camera, width, height, samples);
                return;
            } catch (OutOfDeviceMemoryException e) {
                // If it was a mesh that found no room, the next try leaves it out.
                if (!drawables.refusalsChanged()) {
                    throw e;
                }
            }
        }
    }

    private void drawOrRefuse(Camera camera, int width, int height, int samples) throws OutOfDeviceMemoryException {
        cull(camera, width, height);
        prepare();
        visible.useMeshes();
        if (frustum == null || width < 1 || height < 1 || !gpu.device().caps().drawsPixels()) {
            return;
        }
        int asked = coloring.samples(samples);
        if (targets == null || !targets.suits(width, height, asked)) {
            closeTargets();
            targets = FrameTargets.create(gpu, width, height, asked);
            // Finding room for the targets may have let fences pass, which can evict meshes.
            visible.useMeshes();
        }
        passes.draw(visible, world.fog().orElse(null), targets, coloring);
    }

    /** Sets the debug colouring of later pictures. */
    public void setColoring(DebugColoring next) {
        coloring = next;
    }

    /** Returns the latest picture, as sRGB-encoded RGBA8. Ask after each draw, since a new size makes a new texture. */
    public TextureHandle picture() {
        return pictureOrFail().texture;
    }

    /** The render-target descriptor of {@link #picture}, for drawing over it. */
    public Descriptor pictureTarget() {
        return pictureOrFail().attachment;
    }

    /** Returns the latest picture's samples per pixel, or 0 if there is no picture. */
    public int samples() {
        return targets == null ? 0 : targets.samples();
    }

    /** Frees the render targets and the shadow maps, which the next draw creates again. */
    @Override
    public void beforeReset() {
        closeTargets();
        passes.releaseTargets();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            gpu.removeResetListener(this);
            closeTargets();
            passes.close();
            pipelines.close();
            drawables.close();
        }
    }

    /**
     * Returns the objects hidden by an interior, which is a closed space such as a cave. If the eye is inside one and
     * its opening is out of view, the objects of all other levels are hidden.
     */
    private Set<SceneObject> walledOff(Frustum view) {
        Interior interior = world.interiorAt(view.eye).orElse(null);
        return interior == null || view.touches(interior.shape().opening()) ? Set.of() : interior.outside();
    }

    private void prepare() {
        if (drawables.prepare(pipelines)) {
            passes.setObjects(drawables.sections());
        }
    }

    private RenderTarget pictureOrFail() {
        if (targets == null) {
            throw new IllegalStateException("no picture has been drawn");
        }
        return targets.picture;
    }

    private void closeTargets() {
        if (targets != null) {
            targets.close();
            targets = null;
        }
    }
}
