package dev.mipscope.gpu;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;

/** An owner of GPU resources that is told of device resets, on the device's thread. */
public interface DeviceResetListener {
    /** Retires the owner's DEFAULT resources and stops all writes to mapped memory. It must not submit commands. */
    default void beforeReset() {}

    /**
     * Refills MANAGED resources, whose handles are still valid, and recreates DEFAULT ones that cannot be made on
     * demand.
     */
    default void afterReset() throws OutOfDeviceMemoryException {}
}
