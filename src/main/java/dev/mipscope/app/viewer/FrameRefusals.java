package dev.mipscope.app.viewer;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import java.util.function.Consumer;

/** What becomes of frames whose targets or dynamic buffers the device has no room for. */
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

    /** A run that cannot draw its first frame ends. One that is under way skips frames, with one warning. */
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
