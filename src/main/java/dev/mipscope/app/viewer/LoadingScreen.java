package dev.mipscope.app.viewer;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.overlay.Overlay;
import dev.mipscope.platform.Window;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;

/** Fills the window with a progress bar until the scene can be drawn. Once closed, it draws nothing. */
final class LoadingScreen implements AutoCloseable {
    /** The time between redraws. Each redraw waits for vsync, which is time taken from loading. */
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** The delay before the first draw. For a shorter load, the bar would only flash and slow it down. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(700);

    private final Gpu gpu;
    private final Window window;
    private final SwapChain swapChain;
    private final Overlay overlay;
    private final CommandList commands = new CommandList();
    private String label = "Loading";
    private DoubleSupplier fraction = () -> 0;
    private long dueNanos = System.nanoTime() + PATIENCE_NANOS;
    private boolean closed;

    LoadingScreen(SwapChain swapChain, Overlay overlay) {
        this.gpu = swapChain.gpu();
        this.window = swapChain.window();
        this.swapChain = swapChain;
        this.overlay = overlay;
    }

    void setProgress(String job, double done) {
        follow(done < 1 ? job : "Loading", () -> done);
    }

    void follow(String job, DoubleSupplier done) {
        label = job;
        fraction = done;
    }

    void show() {
        if (closed || System.nanoTime() - dueNanos < 0) {
            return;
        }
        TextureHandle picture;
        try {
            picture = gpu.device()
                    .createTexture(new TextureDesc.Target(
                            "loading screen", TextureDesc.TargetFormat.RGBA8, window.width(), window.height(), 1));
        } catch (OutOfDeviceMemoryException e) {
            // The renderer needs the same and more, and will say so.
            closed = true;
            return;
        }
        Descriptor target = gpu.descriptors().renderTargets().allocate(picture);
        overlay.recordLoading(
                commands,
                target,
                window.width(),
                window.height(),
                window.contentScale(),
                label,
                fraction.getAsDouble());
        swapChain.present(commands, picture);
        gpu.descriptors().renderTargets().free(target);
        gpu.destroyBehindFence(picture);
        gpu.timeline().flush();
        dueNanos = System.nanoTime() + REDRAW_NANOS;
    }

    @Override
    public void close() {
        closed = true;
    }
}
