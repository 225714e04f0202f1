package dev.mipscope.scene.model;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.LoadedFiles;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A model that has been read and checked, on any thread, and lacks only its textures. Dropping it leaks nothing.
 *
 * @param files the files that it was read from. A glTF file's image files are among them, but other images are only in
 *     the requests
 */
public record ModelDraft(List<TextureRequest> requests, List<Path> files, Finisher finisher) {
    /** The last step of an import, on the frame thread. */
    public interface Finisher {
        /** Takes ownership of one texture for each request, and closes them if it throws. */
        Model finish(List<StreamedTexture> textures) throws SceneException;
    }

    /** Loads the textures in one call, so that they are cooked on all cores under one progress bar. */
    public Model load(Mipscope mipscope) throws SceneException {
        noteLoaded(mipscope);
        try {
            return finisher.finish(mipscope.loadTextures(requests));
        } catch (UncheckedIOException unreadable) {
            throw new SceneException(unreadable);
        }
    }

    /** Starts loading the textures, which the caller then hands to the finisher. */
    public CompletableFuture<List<StreamedTexture>> loadTexturesInBackground(Mipscope mipscope) {
        noteLoaded(mipscope);
        return mipscope.loadTexturesInBackground(requests);
    }

    private void noteLoaded(Mipscope mipscope) {
        if (mipscope instanceof LoadedFiles run) {
            run.noteLoaded(files);
        }
    }
}
