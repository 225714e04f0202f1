package dev.mipscope.runtime;

import dev.mipscope.api.PredictedView;
import dev.mipscope.api.View;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.output.Output;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.feedback.FragmentLogSampler;
import dev.mipscope.feedback.HostCameraSampler;
import dev.mipscope.feedback.mesh.HostScene;
import dev.mipscope.feedback.mesh.HostSceneCounter;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Sharpness;
import dev.mipscope.streaming.measure.MeasurementIntake;
import dev.mipscope.streaming.trace.Framing;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chooses where a host's pixel counts come from: from its own shaders once it has asked for the buffer in which they
 * log their fragments, and otherwise from drawing the meshes that it has handed over. Neither allocates GPU memory
 * before it is used.
 */
final class HostMeasuring implements Framing, AutoCloseable {
    final FragmentLogSampler shaderLog;

    /** Counts the pixels of the view that the camera is predicted to reach, which the host draws. */
    private final HostCameraSampler samplerAhead;

    private final MeasurementIntake intake;
    private final Sharpness sharpness;
    private final Gpu gpu;
    private final HostContext context;
    private final HostScene scene;
    private final Output output;

    /** The counter exists while the host has meshes and a camera to draw them from. */
    private @Nullable HostSceneCounter meshCounter;

    /** Whether the host has asked to measure in its own shaders. Its meshes then no longer supply the counts. */
    private boolean shadersMeasure;

    private Optional<TraceEntry.Resolution> resolution = Optional.empty();
    private boolean hasWarnedOfNoLog;

    HostMeasuring(Engine engine, HostContext context) {
        this.context = context;
        gpu = engine.gpu();
        scene = engine.scene;
        output = engine.console.output();
        intake = engine.streamer().measuring();
        sharpness = engine.streamer().sharpness();
        shaderLog = new FragmentLogSampler(gpu, context);
        samplerAhead = new HostCameraSampler(shaderLog);
        intake.setSampler(shaderLog);
    }

    /** Takes the size of the host's view. The width is 0 if the host does not tell it. */
    void setSize(int width, int height) {
        shaderLog.setHeight(height);
        if (resolution.isEmpty()
                || resolution.get().width() != width
                || resolution.get().height() != height) {
            resolution = Optional.of(new TraceEntry.Resolution(width, height));
        }
    }

    /**
     * Makes the host's meshes the source of pixel counts while there are meshes and a camera, unless the host's own
     * shaders measure.
     */
    void chooseSampler() {
        View view = scene.view();
        boolean canDraw = !scene.isEmpty() && view != null && view.camera().isPresent();
        if (canDraw && meshCounter == null) {
            meshCounter = new HostSceneCounter(gpu, context, scene, output::warning);
            if (!shadersMeasure) {
                meshCounter.serve(intake);
            }
        } else if (!canDraw && meshCounter != null) {
            meshCounter.close();
            meshCounter = null;
            if (!shadersMeasure) {
                sampleFromShaderLog();
            }
        }
    }

    /** Counts the pixels of the host's meshes, if they are the source of counts and a sample is due. */
    void sampleMeshes() {
        if (meshCounter != null && !shadersMeasure) {
            intake.beforeDrawing();
        }
    }

    /** Implements {@link dev.mipscope.api.Mipscope#measureBuffer}. */
    int measureBuffer() {
        letShadersMeasure();
        if (!canLog()) {
            return 0;
        }
        try {
            int glName = shaderLog.buffer();
            intake.beforeDrawing();
            return glName;
        } catch (OutOfDeviceMemoryException e) {
            throw Embedding.outOfMemory(e);
        }
    }

    /** Implements {@link dev.mipscope.api.Mipscope#predictedView}. */
    Optional<PredictedView> predictedView(int widthPixels) {
        if (!canLog()) {
            return Optional.empty();
        }
        letShadersMeasure();
        samplerAhead.setWidth(widthPixels);
        intake.setCameraSampler(samplerAhead);
        intake.beforeDrawing();
        return samplerAhead.takeDueView();
    }

    @Override
    public Optional<TraceEntry.Resolution> resolution() {
        return resolution;
    }

    /** Returns whether a command can ask what lies under the crosshair. */
    boolean canPick() {
        return meshCounter != null;
    }

    /** Returns the host's meshes at a pixel, or under the crosshair if no pixel is given. */
    List<Picking.Surface> surfacesAt(Optional<Picking.Pixel> asked) throws CommandException {
        chooseSampler();
        if (meshCounter == null) {
            return Picking.NONE.surfacesAt(asked);
        }
        TraceEntry.Resolution size = resolution.orElseThrow();
        Picking.Pixel pixel = asked.orElse(new Picking.Pixel(size.width() / 2, size.height() / 2));
        if (pixel.x() < 0 || pixel.y() < 0 || pixel.x() >= size.width() || pixel.y() >= size.height()) {
            throw new CommandException("The pixel " + pixel.x() + " " + pixel.y() + " lies outside the picture of "
                    + size.width() + "x" + size.height() + ".");
        }
        return meshCounter.pick(pixel.x(), pixel.y()).entrySet().stream()
                .map(found -> new Picking.Surface(
                        found.getKey().name(),
                        found.getValue().stream().map(ManagedTexture::name).toList()))
                .toList();
    }

    /** Throws if there is no current pixel count for a command to report on. */
    void requireSample() throws CommandException {
        if (!sharpness.isMeasured()) {
            throw new CommandException("No pixels have been counted. This program's shaders do not measure, or have not"
                    + " drawn in the last second; see Mipscope.addMesh and Mipscope.measureBuffer.");
        }
    }

    /** Returns whether a host's shaders can log their fragments, and warns once if they cannot. */
    private boolean canLog() {
        boolean canLog = context.device().caps().has(DeviceFeature.STORAGE_BUFFERS);
        if (!canLog && !hasWarnedOfNoLog) {
            hasWarnedOfNoLog = true;
            output.warning("This context has no storage buffers, so shaders cannot log what they read.");
        }
        return canLog;
    }

    private void letShadersMeasure() {
        if (!shadersMeasure) {
            shadersMeasure = true;
            sampleFromShaderLog();
        }
    }

    private void sampleFromShaderLog() {
        intake.setSampler(shaderLog);
        intake.setCameraSampler(null);
    }

    @Override
    public void close() {
        if (meshCounter != null) {
            meshCounter.close();
        }
        samplerAhead.close();
        shaderLog.close();
    }
}
