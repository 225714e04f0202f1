package dev.mipscope.gpu;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;

/** An owner of GPU resources that is told of device resets, on the device's thread. */
public interface DeviceResetListener {
    /**
     * Releases the owner's resources of {@code MemoryClass.DEFAULT}, which do not survive a reset, and stops all writes
     * to mapped memory. It must not submit commands.
     */
    default void beforeReset() {}

    /**
     * Refills the resources of {@code MemoryClass.MANAGED}, whose handles are still valid, and recreates DEFAULT ones
     * that cannot be made on demand.
     */
    default void afterReset() throws OutOfDeviceMemoryException {}
}
