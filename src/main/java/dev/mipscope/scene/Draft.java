package dev.mipscope.scene;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.LoadedFiles;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that has been read and checked, on any thread, and lacks only its textures. Dropping it leaks nothing.
 *
 * @param files those that it was read from, its images aside
 */
public record Draft(List<TextureRequest> requests, List<Path> files, Finisher finisher) {
    /** The last step of an import, on the frame thread. */
    public interface Finisher {
        /** Takes over one texture for each request. When it throws, it has closed them. */
        Model finish(List<StreamedTexture> textures) throws SceneException;
    }

    /** Loads the textures in one call, so that they are cooked on all cores under one progress bar. */
    public Model load(Mipscope mipscope) throws SceneException {
        if (mipscope instanceof LoadedFiles run) {
            run.noteLoaded(files);
        }
        try {
            return finisher.finish(mipscope.loadTextures(requests));
        } catch (UncheckedIOException unreadable) {
            throw new SceneException(unreadable);
        }
    }
}
