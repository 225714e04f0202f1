package dev.mipscope.scene.model;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * The files that a model was read from. A glTF file's image files are among them, but other images are not.
 *
 * @param readAt when the reading began, so that a file that was modified later is known to be newer than the model
 */
public record ModelFiles(List<Path> paths, Instant readAt) {
    public static final ModelFiles NONE = new ModelFiles(List.of(), Instant.EPOCH);
}
