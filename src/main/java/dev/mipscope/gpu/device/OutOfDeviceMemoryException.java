package dev.mipscope.gpu.device;

/** Thrown when the device cannot allocate a resource. Nothing has been created. */
public final class OutOfDeviceMemoryException extends Exception {
    public OutOfDeviceMemoryException(String label, long sizeBytes) {
        super("the GPU refused " + sizeBytes + " bytes for " + label);
    }
}
