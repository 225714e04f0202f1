package dev.mipscope.streaming.trace;

import java.nio.file.Path;

/** A trace cannot be read or written. The message names the file and the cause. */
public final class TraceException extends Exception {
    public TraceException(String message) {
        super(message);
    }

    public TraceException(String message, Throwable cause) {
        super(message, cause);
    }

    /**
     * Returns the error for a trace whose checksums hold, but which cannot be parsed or describes an impossible scene.
     */
    public static TraceException malformed(Path file, Exception cause) {
        return new TraceException(file + " is damaged: an entry in it makes no sense. Record it again.", cause);
    }
}
