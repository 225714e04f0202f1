package dev.mipscope.streaming.trace;

import java.util.Optional;

/** What a trace is told of the host's picture. The streamer itself knows only where the eye is. */
public interface Framing {
    /** Returns a command that would put the camera where it is now. */
    default Optional<String> cameraCommand() {
        return Optional.empty();
    }

    default Optional<TraceEntry.Resolution> resolution() {
        return Optional.empty();
    }
}
