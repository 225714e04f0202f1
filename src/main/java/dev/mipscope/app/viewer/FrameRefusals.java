package dev.mipscope.app.viewer;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.util.function.Consumer;

/** Decides what happens when the device has no memory for a frame's render targets or dynamic buffers. */
final class FrameRefusals {
    private final Consumer<String> warnings;
    private boolean everDrawn;
    private boolean warned;

    FrameRefusals(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    void drawn() {
        everDrawn = true;
        warned = false;
    }

    /** Rethrows the refusal if no frame has ever been drawn. Otherwise the frame is skipped, with one warning. */
    void refused(OutOfDeviceMemoryException refusal) throws OutOfDeviceMemoryException {
        if (!everDrawn) {
            throw refusal;
        }
        if (!warned) {
            warned = true;
            warnings.accept("Out of GPU memory: " + refusal.getMessage() + ". No frames are drawn until there is room;"
                    + " a smaller picture, PoolSize or ArenaSize makes some.");
        }
    }
}
