package dev.mipscope.gpu.device;

/** Thrown when no device can be created on this machine. The message names what is missing. */
public final class DeviceUnavailableException extends Exception {
    public DeviceUnavailableException(String message) {
        super(message);
    }
}
