package dev.mipscope.app.viewer;

import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Units;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.output.Message;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.overlay.DropDownConsole;
import dev.mipscope.overlay.Notices;
import dev.mipscope.overlay.Overlay;
import dev.mipscope.overlay.Panels;
import dev.mipscope.platform.PlatformException;
import dev.mipscope.platform.Window;
import dev.mipscope.scene.Camera;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The destination of frames: the resolution, the overlay and the window, if there is one. */
public final class Screen implements AutoCloseable {
    private static final String HINT = "` console   click to pick   drag to look   W A S D Q E fly   Shift faster";

    /** The hint while a command that takes several frames is running. */
    private static final String HOLDING_HINT = "` console    Esc cancels what is running";

    private record Windowed(Window window, SwapChain swapChain, Controls controls, LoadingScreen loading) {}

    private final Gpu gpu;
    private final OpenedDevice opened;
    private final Console console;
    private final DropDownConsole dropDown;
    private final Panels panels = new Panels();
    private final CommandList commands = new CommandList("overlay");
    private final long startNanos = System.nanoTime();
    private final @Nullable Windowed windowed;
    private @Nullable Overlay overlay;
    private WindowLayer layer = WindowLayer.NONE;
    private String caption = "";
    private int width;
    private int height;

    public Screen(Gpu gpu, OpenedDevice opened, PictureSize size, DropDownConsole dropDown, Console console)
            throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.opened = opened;
        this.console = console;
        this.dropDown = dropDown;
        this.width = size.width();
        this.height = size.height();
        Optional<Window> window = opened.window();
        if (window.isEmpty()) {
            this.windowed = null;
            return;
        }
        SwapChain swapChain = new SwapChain(gpu, window.get());
        LoadingScreen loading = new LoadingScreen(swapChain, overlay());
        this.windowed = new Windowed(
                window.get(), swapChain, new Controls(window.get(), dropDown, console, () -> layer), loading);
        stayResponsive();
        showProgressOfBlockingJobs(loading);
    }

    /** Shows the progress that the frame thread itself reports, since no frames are drawn while it is busy. */
    private void showProgressOfBlockingJobs(LoadingScreen loading) {
        Thread frameThread = Thread.currentThread();
        console.output().addSink(message -> {
            if (!Thread.currentThread().equals(frameThread)) {
                return;
            }
            if (message instanceof Message.Answer) {
                loading.endJob();
            } else if (message instanceof Message.Progress progress) {
                loading.setProgress(progress.label(), progress.fraction());
                stayResponsive();
            }
        });
    }

    public boolean hasWindow() {
        return windowed != null;
    }

    /** Whether there is a window and it is not minimised. */
    public boolean isVisible() {
        return windowed != null
                && windowed.window().width() > 0
                && windowed.window().height() > 0;
    }

    /** Returns the width in pixels. A minimised window keeps its last size. */
    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public PictureSize size() {
        return new PictureSize(width, height);
    }

    public boolean isFullscreen() {
        return windowed != null && windowed.window().isFullscreen();
    }

    void resize(PictureSize size, boolean fullscreen) throws CommandException {
        if (windowed != null) {
            try {
                windowed.window().resize(size.width(), size.height(), fullscreen);
            } catch (PlatformException e) {
                throw new CommandException("Fullscreen at that size is not possible: " + e.getMessage() + ".", e);
            }
            takeSizeOf(windowed.window());
        } else if (fullscreen) {
            throw new CommandException("There is no window to fill a monitor with. Run with --device window.");
        } else {
            width = size.width();
            height = size.height();
        }
    }

    void remakeContext() throws DeviceUnavailableException {
        opened.remakeContext();
    }

    void warn(String text) {
        console.output().warning(text);
    }

    Console console() {
        return console;
    }

    Notices notices() {
        return dropDown.notices();
    }

    /** Sets what is painted over the picture and takes the mouse. The screen closes it. */
    public void setLayer(WindowLayer next) {
        layer = next;
    }

    Panels panels() {
        return panels;
    }

    /** Sets the caption, which only a window shows. An empty text clears it. */
    public void setCaption(String text) {
        caption = text;
    }

    /** Makes the loading screen show a job. Each redraw asks {@code done} for its progress, from 0 to 1. */
    public void followLoading(String job, DoubleSupplier done) {
        if (windowed != null) {
            windowed.loading().follow(job, done);
        }
    }

    /** Ends the loading screen. */
    public void loaded(String sceneName) {
        if (windowed != null) {
            windowed.loading().endStartup();
            windowed.window().setTitle(sceneName + " - Mipscope");
        }
    }

    void pollInput(Camera camera, double seconds) {
        if (windowed != null) {
            pollWindow(windowed);
            windowed.controls().fly(camera, seconds);
        }
    }

    /** Keeps the window alive while the frame is blocked. */
    public void stayResponsive() {
        if (windowed != null) {
            pollWindow(windowed);
            if (isVisible()) {
                windowed.loading().show();
            }
        }
    }

    /** Draws the overlay on a picture and shows it in the window, if there is one. */
    void present(TextureHandle picture, Descriptor target, boolean vsync) throws OutOfDeviceMemoryException {
        if (windowed == null) {
            return;
        }
        windowed.loading().endJob();
        overlay().setLayer(layer);
        overlay().setCrosshair(!layer.hasPick());
        overlay().setHint(hint());
        overlay().setCaption(caption);
        double seconds = Units.secondsSince(startNanos);
        overlay().record(commands, target, width, height, windowed.window().contentScale(), seconds);
        windowed.window().setVsync(vsync);
        windowed.swapChain().present(commands, picture);
    }

    /** Draws the panels and the layer on a picture, for a screenshot. */
    void drawPanels(Descriptor target) throws OutOfDeviceMemoryException {
        float scale = windowed == null ? 1 : windowed.window().contentScale();
        overlay().setLayer(layer);
        layer.setWaitsForPictures(true);
        try {
            overlay().recordPanels(commands, target, width, height, scale);
        } finally {
            layer.setWaitsForPictures(false);
        }
        gpu.submit(commands);
    }

    @Override
    public void close() {
        if (windowed != null) {
            windowed.loading().endStartup();
        }
        layer.close();
        if (overlay != null) {
            overlay.close();
        }
    }

    private String hint() {
        if (dropDown.isOpen()) {
            return "";
        }
        if (!console.isIdle()) {
            return HOLDING_HINT;
        }
        return layer.hint().isEmpty() ? HINT : layer.hint();
    }

    private void pollWindow(Windowed open) {
        open.controls().poll();
        if (open.window().shouldClose()) {
            console.requestQuit();
        }
        takeSizeOf(open.window());
    }

    private void takeSizeOf(Window window) {
        if (isVisible()) {
            width = window.width();
            height = window.height();
        }
    }

    /** Returns the overlay. It is created on first use, because most runs without a window never draw it. */
    private Overlay overlay() throws OutOfDeviceMemoryException {
        if (overlay == null) {
            overlay = new Overlay(gpu, dropDown, panels);
            overlay.showNotices();
        }
        return overlay;
    }
}
