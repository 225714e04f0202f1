package dev.mipscope.diagnostics.host;

import dev.mipscope.console.command.CommandException;
import java.nio.file.Path;
import java.util.Optional;

/** The recording of the camera's path, which StopRecording ends together with the trace. */
public interface PathRecording {
    /** Ends RecordPath and returns the file that it wrote, or nothing if it was not running. */
    Optional<Path> stop() throws CommandException;
}
