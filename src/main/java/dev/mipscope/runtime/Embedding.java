package dev.mipscope.runtime;

import dev.mipscope.diagnostics.host.HostServices;
import dev.mipscope.diagnostics.host.SceneIds;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** The parts of an engine that exist only in a host's OpenGL context: the overlay, measuring, and storage listeners. */
final class Embedding implements FrameHooks {
    final HostContext context;
    final HostOverlay overlay;
    final HostMeasuring measuring;

    /** The textures for which the host has set a listener with {@code StreamedTexture.onNewStorage}. */
    final Set<HostBinding> listenedTo = new LinkedHashSet<>();

    private final HostConsole console;

    Embedding(Engine engine, HostContext context, HostConsole console) {
        this.context = context;
        this.console = console;
        overlay = new HostOverlay(engine, context, console);
        measuring = new HostMeasuring(engine, context);
    }

    /** Returns the exception that the API documents for a GPU that has no room. */
    static IllegalStateException outOfMemory(OutOfDeviceMemoryException cause) {
        return new IllegalStateException("out of GPU memory: " + cause.getMessage(), cause);
    }

    HostServices services() {
        return new HostServices(
                overlay.panels,
                new SceneIds() {},
                measuring::surfacesAt,
                measuring::requireSample,
                measuring,
                Optional::empty);
    }

    @Override
    public void beforeCommands() {
        console.beforeCommands();
        measuring.chooseSampler();
    }

    /** Tells the host's listeners of each texture that has moved to another OpenGL texture object. */
    void announceNewStorage() {
        if (!listenedTo.isEmpty()) {
            // The loop is over a copy, because a listener may close textures or listen to others.
            for (HostBinding binding : listenedTo.toArray(HostBinding[]::new)) {
                binding.announceIfNew();
            }
        }
    }

    void close() {
        overlay.close();
        measuring.close();
        context.close();
    }
}
