package dev.mipscope.scene.level;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedLevel;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneException;
import java.nio.file.Path;
import java.util.Optional;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * A part of the world that is loaded from one file, and is shown, hidden and unloaded as a whole. This object stands
 * for one load of it, and its state changes only during the world's calls and updates.
 */
public final class Level {
    /**
     * Where a level is in its life. SHOWN and HIDDEN both mean loaded. FAILED and UNLOADED are final: loading the id
     * again makes a new level.
     */
    public enum State {
        LOADING,
        SHOWN,
        HIDDEN,
        FAILED,
        UNLOADED
    }

    private record Loaded(StreamedLevel streamed, PlacedModel content) {}

    private final String id;
    private final Path file;
    private State state = State.LOADING;
    private boolean visible;
    private @Nullable Loaded loaded;
    private @Nullable SceneException failure;

    Level(String id, Path file, boolean visible) {
        this.id = id;
        this.file = file;
        this.visible = visible;
    }

    public String id() {
        return id;
    }

    public Path file() {
        return file;
    }

    public State state() {
        return state;
    }

    /** Returns whether the level has failed or been unloaded. */
    boolean hasEnded() {
        return state == State.FAILED || state == State.UNLOADED;
    }

    /** Returns why the load failed, if it did. */
    public Optional<SceneException> failure() {
        return Optional.ofNullable(failure);
    }

    public int objectCount() {
        return content().map(content -> content.objects().size()).orElse(0);
    }

    public int textureCount() {
        return content().map(content -> content.model().textures().size()).orElse(0);
    }

    /**
     * Returns the level's objects and textures. It is empty, and the counts are 0, unless the level is shown or hidden.
     */
    public Optional<PlacedModel> content() {
        return Optional.ofNullable(loaded).map(Loaded::content);
    }

    void finishLoading(Model model, Mipscope mipscope) {
        StreamedLevel streamed = mipscope.addLevel(id);
        streamed.setVisible(visible);
        PlacedModel.Tracker tracker = (name, uses, dynamic) ->
                dynamic ? streamed.addDynamicObject(name, uses) : streamed.addObject(name, uses);
        // A level stays at the origin, and is not movable.
        loaded = new Loaded(streamed, new PlacedModel(model, model.placements(), new Matrix4f(), false, tracker));
        state = visible ? State.SHOWN : State.HIDDEN;
    }

    void fail(SceneException cause) {
        failure = cause;
        state = State.FAILED;
    }

    /** Shows or hides the level, now or once it has loaded. Returns whether what is shown has changed. */
    boolean setVisible(boolean next) {
        boolean changes = next != visible;
        visible = next;
        if (loaded == null || !changes) {
            return false;
        }
        loaded.streamed().setVisible(next);
        loaded.content().rewind();
        state = next ? State.SHOWN : State.HIDDEN;
        return true;
    }

    void unload() {
        if (loaded != null) {
            loaded.streamed().close();
            loaded.content().model().closeTextures();
            loaded = null;
        }
        state = State.UNLOADED;
    }
}
