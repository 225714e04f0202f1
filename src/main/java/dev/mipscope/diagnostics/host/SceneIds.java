package dev.mipscope.diagnostics.host;

import dev.mipscope.console.command.CommandException;
import java.util.Collection;
import java.util.List;

/** Resolves the ids that a scene gives its levels and spawned things. The defaults suit a program without a scene. */
public interface SceneIds {
    /** Returns every id. Any thread may ask. */
    default Collection<String> ids() {
        return List.of();
    }

    /** Returns the names of an id's textures, or none for an unknown id. Throws for a level that is not loaded. */
    default List<String> texturesOf(String id) throws CommandException {
        return List.of();
    }

    /**
     * Returns the names of an id's objects that the streamer tracks, or none for an unknown id. Throws for a level that
     * is not loaded.
     */
    default List<String> objectsOf(String id) throws CommandException {
        return List.of();
    }

    /** Returns the ids of the levels that the scene names, but that could not be loaded. */
    default List<String> failedLevels() {
        return List.of();
    }
}
