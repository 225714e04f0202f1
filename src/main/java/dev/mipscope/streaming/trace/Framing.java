package dev.mipscope.streaming.trace;

import java.util.Optional;

/** What a trace is told of the host's picture. The streamer itself knows only where the eye is. */
public interface Framing {
    /** The framing of a host that tells neither its camera nor its resolution. */
    Framing NONE = new Framing() {};

    /** Returns a command that would put the camera where it is now. */
    default Optional<String> cameraCommand() {
        return Optional.empty();
    }

    default Optional<TraceEntry.Resolution> resolution() {
        return Optional.empty();
    }
}
