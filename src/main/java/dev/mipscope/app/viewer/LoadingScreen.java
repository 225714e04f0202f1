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
import org.jspecify.annotations.Nullable;

/**
 * Fills the window with a progress bar until the first scene can be drawn, and later while a long job such as a survey
 * keeps frames from being drawn.
 */
final class LoadingScreen {
    /** The time between redraws. Each redraw waits for vsync, which is time taken from loading. */
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** The delay before the first draw. For a shorter load, the bar would only flash and slow it down. */
    private static final long FIRST_DRAW_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(700);

    private record Target(TextureHandle picture, Descriptor descriptor, int width, int height) {}

    private final Gpu gpu;
    private final Window window;
    private final SwapChain swapChain;
    private final Overlay overlay;
    private final CommandList commands = new CommandList();
    private String label = "Loading";
    private DoubleSupplier fraction = () -> 0;
    private long dueNanos = System.nanoTime() + FIRST_DRAW_DELAY_NANOS;

    /** Whether the first scene is still loading, which lasts until {@link #endStartup}. */
    private boolean isStarting = true;

    private boolean hasJob;
    private @Nullable Target target;

    LoadingScreen(SwapChain swapChain, Overlay overlay) {
        this.gpu = swapChain.gpu();
        this.window = swapChain.window();
        this.swapChain = swapChain;
        this.overlay = overlay;
    }

    void setProgress(String job, double done) {
        if (done >= 1 && !isStarting) {
            endJob();
            return;
        }
        if (!isStarting && !hasJob) {
            dueNanos = System.nanoTime() + FIRST_DRAW_DELAY_NANOS;
        }
        hasJob = true;
        follow(done < 1 ? job : "Loading", () -> done);
    }

    void follow(String job, DoubleSupplier done) {
        label = job;
        fraction = done;
    }

    /** Draws the bar, if there is anything to wait for and a redraw is due. */
    void show() {
        if (!(isStarting || hasJob) || System.nanoTime() - dueNanos < 0) {
            return;
        }
        try {
            Target drawn = target();
            overlay.recordLoading(
                    commands,
                    drawn.descriptor(),
                    drawn.width(),
                    drawn.height(),
                    window.contentScale(),
                    label,
                    fraction.getAsDouble());
            swapChain.present(commands, drawn.picture());
        } catch (OutOfDeviceMemoryException e) {
            // The renderer needs a target of this size and more, so it will report the lack of memory.
            endStartup();
        }
        // Once frames run, only they may advance the fence timeline, so that a run with --fixed-step repeats.
        if (isStarting) {
            gpu.timeline().flush();
        }
        dueNanos = System.nanoTime() + REDRAW_NANOS;
    }

    /** Takes away the bar of a job that is over, whether it has finished or not. */
    void endJob() {
        hasJob = false;
        releaseTarget();
    }

    /** Takes away the bar and frees its picture. From here on, only a long job's progress shows it. */
    void endStartup() {
        isStarting = false;
        endJob();
    }

    private Target target() throws OutOfDeviceMemoryException {
        if (target == null || target.width() != window.width() || target.height() != window.height()) {
            releaseTarget();
            TextureHandle picture = gpu.device()
                    .createTexture(new TextureDesc.Target(
                            "loading screen", TextureDesc.TargetFormat.RGBA8, window.width(), window.height(), 1));
            target = new Target(
                    picture, gpu.descriptors().renderTargets().allocate(picture), window.width(), window.height());
        }
        return target;
    }

    private void releaseTarget() {
        if (target != null) {
            gpu.descriptors().renderTargets().free(target.descriptor());
            gpu.destroyBehindFence(target.picture());
            target = null;
        }
    }
}
