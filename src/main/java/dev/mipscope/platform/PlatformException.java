package dev.mipscope.platform;

/** Thrown when a window or context cannot be created on this machine. The message is a short reason for the user. */
public final class PlatformException extends Exception {
    PlatformException(String reason) {
        super(reason);
    }

    PlatformException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
