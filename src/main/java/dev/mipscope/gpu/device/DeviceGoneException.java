package dev.mipscope.gpu.device;

/** The context was lost and no new one could be made, so nothing more can be drawn or streamed. */
public final class DeviceGoneException extends RuntimeException {
    public DeviceGoneException(Exception cause) {
        super("The device was lost and cannot be made again: " + cause.getMessage(), cause);
    }
}
