package dev.mipscope.scene.model;

import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A scene cannot be opened or changed. The message names the file or id and the cause, in words for the user. */
public final class SceneException extends Exception {
    public SceneException(String message) {
        super(message);
    }

    /** Wraps the failure of a required image, whose message already names the file. */
    public SceneException(UncheckedIOException unreadable) {
        super(unreadable.getMessage(), unreadable);
    }

    public SceneException(Path file, String cause) {
        super(file + ": " + cause);
    }

    public SceneException(Path file, String cause, Throwable source) {
        super(file + ": " + cause, source);
    }
}
