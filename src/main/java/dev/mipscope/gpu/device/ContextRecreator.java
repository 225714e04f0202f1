package dev.mipscope.gpu.device;

/** Recreates the graphics context during a device reset. Only the host knows how its context was created. */
@FunctionalInterface
public interface ContextRecreator {
    /** Destroys the context, and leaves a new one current on this thread. */
    void remake() throws DeviceUnavailableException;
}
