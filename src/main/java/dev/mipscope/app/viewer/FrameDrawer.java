package dev.mipscope.app.viewer;

import dev.mipscope.app.views.ViewModes;
import dev.mipscope.config.Settings;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.render.Renderer;
import dev.mipscope.render.tint.DebugColoring;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.Camera;
import dev.mipscope.streaming.measure.MeasurementIntake;

/** Draws the viewer's picture, for a frame or for a command, and copes with a device that is full or lost. */
final class FrameDrawer {
    /** The MSAA samples per pixel on a hardware GPU, when MaxMultiSamples leaves the choice open. */
    private static final int AUTO_SAMPLES = 4;

    private final Engine engine;
    private final Screen screen;
    private final Renderer renderer;
    private final ViewModes views;
    private final Camera camera;
    private final Runnable beforeDrawing;
    private final StandingNotices standing;
    private final FrameRefusals refusals;

    /**
     * The MSAA sample count that was last reported as unavailable, so that the message is not repeated in every frame.
     */
    private int reportedSamples;

    /** {@code beforeDrawing} brings the world in step with the camera. */
    FrameDrawer(
            Engine engine, Screen screen, Renderer renderer, ViewModes views, Camera camera, Runnable beforeDrawing) {
        this.engine = engine;
        this.screen = screen;
        this.renderer = renderer;
        this.views = views;
        this.camera = camera;
        this.beforeDrawing = beforeDrawing;
        this.standing = new StandingNotices(engine, screen.notices());
        this.refusals = new FrameRefusals(screen::warn);
    }

    void drawFrame(FrameClock frames) throws OutOfDeviceMemoryException {
        MeasurementIntake measuring = engine.streamer().measuring();
        if (screen.hasWindow() && !screen.isVisible()) {
            // A minimised window keeps its last view, so that nothing is evicted while the user is away.
            renderer.cull(camera, screen.width(), screen.height());
            measuring.confirm();
            return;
        }
        try {
            measuring.beforeDrawing();
            draw(screen.hasWindow());
            if (screen.hasWindow()) {
                standing.update(frames.seconds());
                screen.present(
                        renderer.picture(),
                        renderer.pictureTarget(),
                        engine.config().get(Settings.USE_VSYNC));
            }
            refusals.drawn();
        } catch (OutOfDeviceMemoryException e) {
            if (!engine.gpu().device().isLost()) {
                refusals.refused(e);
            }
        } catch (IllegalStateException e) {
            // A lost context refuses all that is asked of it. The next update makes a new one.
            if (engine.gpu().device().isLost()) {
                return;
            }
            if (!(e.getCause() instanceof OutOfDeviceMemoryException noFrameData)) {
                throw e;
            }
            refusals.refused(noFrameData);
        }
    }

    SystemImage capture(boolean withPanels) throws CommandException {
        if (!engine.gpu().device().caps().drawsPixels()) {
            throw new CommandException("The none device draws no pixels. Run with --device offscreen.");
        }
        drawForCommand(withPanels);
        engine.streamer().askForView();
        SystemImage image =
                new SystemImage(engine.gpu(), "screenshot", screen.width(), screen.height(), MemoryClass.SCRATCH);
        image.readFrom(renderer.picture());
        if (engine.gpu().device().isLost()) {
            image.close();
            throw new CommandException("The device was lost while it drew the picture. It is back in the next frame.");
        }
        return image;
    }

    void drawForCommand(boolean withPanels) throws CommandException {
        try {
            draw(withPanels);
            if (withPanels) {
                screen.drawPanels(renderer.pictureTarget());
            }
        } catch (OutOfDeviceMemoryException e) {
            throw new CommandException("Out of GPU memory: " + e.getMessage() + ".", e);
        }
    }

    /** Draws the scene. {@code withHighlights} adds stripes on the textures that TrackTexture follows. */
    private void draw(boolean withHighlights) throws OutOfDeviceMemoryException {
        DebugColoring coloring = views.coloring(withHighlights);
        renderer.setColoring(coloring);
        beforeDrawing.run();
        DeviceCaps caps = engine.gpu().device().caps();
        int samples = engine.config().get(Settings.MAX_MULTI_SAMPLES).orElse(caps.software() ? 1 : AUTO_SAMPLES);
        renderer.draw(camera, screen.width(), screen.height(), Math.max(1, samples));
        if (samples != reportedSamples && renderer.samples() > 0 && renderer.samples() < coloring.samples(samples)) {
            reportedSamples = samples;
            String granted = renderer.samples() > 1 ? renderer.samples() + "x." : "off.";
            screen.console()
                    .output()
                    .info("Multisampling: " + samples + "x is not to be had on this device, so it is " + granted);
        }
    }
}
