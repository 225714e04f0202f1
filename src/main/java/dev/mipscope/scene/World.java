package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.level.Levels;
import dev.mipscope.scene.load.Gallery;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.Fog;
import dev.mipscope.scene.model.IdRegistry;
import dev.mipscope.scene.model.Interior;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneExtras;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.scene.spawn.SpawnKind;
import dev.mipscope.scene.spawn.Spawned;
import dev.mipscope.scene.spawn.Spawns;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3fc;

/**
 * Everything there is to draw: the first scene, further levels, and spawned objects. The first scene is the file or
 * folder that was opened, and is the level {@code main}. A level here is a part of the world that is loaded and shown
 * as a whole. This class is the way in to {@link Levels} and {@link Spawns}, and keeps the {@link VisibleScene} in step
 * with them.
 *
 * <p>Levels and spawned objects share one set of ids, which ignore case. A call that throws has changed nothing. The
 * thread that opened Mipscope owns the world; only the lists of ids may be read on another.
 */
public final class World implements RenderWorld, AutoCloseable {
    /** The objects that the streamer knows of, and all the textures, of a level or a spawned file. */
    public record Contents(List<StreamedObject> objects, List<StreamedTexture> textures) {}

    /** A model that is in the world as a level or as spawned copies, and its file as the user named it. */
    public record LoadedModel(Path file, Model model) {}

    private final Mipscope mipscope;
    private final Levels levels;
    private final Spawns spawns;
    private final VisibleScene shown = new VisibleScene();
    private volatile Path path;

    /** Whether the first scene is a folder of images. */
    private boolean isGallery;

    // These are the first scene's. Its model is not kept here, so that its geometry is freed before the next scene
    // loads.
    private List<StreamedTexture> textures;
    private SceneExtras extras;

    private CameraPose startPose;

    private World(Path path, Model first, Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously) {
        this.mipscope = mipscope;
        levels = new Levels(mipscope, warnings, loadsSynchronously, this::updateShownLevels);
        spawns = new Spawns(mipscope, warnings, levels::finishLoadsThatShareNames);
        addFirstScene(path, first);
    }

    private void addFirstScene(Path file, Model model) {
        path = file;
        isGallery = Files.isDirectory(file);
        textures = model.textures();
        extras = model.extras();
        levels.addMain(path, model);
        updateShownLevels();
        List<SceneObject> solid = objects().stream()
                .filter(object -> object.isTracked() && !object.isSky())
                .toList();
        startPose = model.camera()
                .or(() -> IndoorStartView.find(solid, bounds()))
                .orElseGet(() -> OutdoorStartView.framing(bounds()));
        levels.addSubLevels(model, startPose.eye());
    }

    /**
     * Loads a model, an image or a folder of images as the level {@code main}.
     *
     * @param warnings receives the faults that do not stop a load, always on the frame thread
     * @param loadsSynchronously whether a level loads within the first update after it is asked for, so that runs
     *     repeat
     */
    public static World open(Path path, Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously)
            throws SceneException {
        return open(path, SceneLoader.read(path, warnings), mipscope, warnings, loadsSynchronously);
    }

    /** Opens a world from a file that has already been read. */
    public static World open(
            Path path, ModelDraft draft, Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously)
            throws SceneException {
        return new World(path, draft.load(mipscope), mipscope, warnings, loadsSynchronously);
    }

    /**
     * Empties the world, makes another file its first scene, and returns the view to start from.
     *
     * @param whenEmpty runs after the old scene is freed and before the new one is added, when nothing can fail any
     *     more
     */
    public CameraPose replace(Path file, ModelDraft draft, Runnable whenEmpty) throws SceneException {
        if (Gallery.isImage(file)) {
            // Only a lone image can still fail to load, so try it while the old scene is intact.
            draft.load(mipscope).closeTextures();
        }
        // Free the old scene first, so that the new textures have the pool and their names to themselves.
        clear();
        whenEmpty.run();
        addFirstScene(file, draft.load(mipscope));
        return startPose;
    }

    /**
     * Puts a newer version of a file in the place of the levels and the spawned copies that were loaded from it. Returns
     * whether there were any.
     */
    public boolean reload(Path file, ModelDraft draft) throws SceneException {
        List<Level> outdated = levels().stream()
                .filter(level -> level.content().isPresent() && PathNames.isSame(level.file(), file))
                .toList();
        for (Level level : outdated) {
            levels.reload(level, draft, startPose.eye());
        }
        levels.ids().find(SceneExtras.MAIN_LEVEL).flatMap(Level::content).ifPresent(main -> {
            textures = main.model().textures();
            extras = main.model().extras();
        });
        List<Spawned> copies = spawned().stream()
                .filter(copy -> PathNames.isSame(copy.file(), file))
                .toList();
        // Every copy is despawned before any is spawned again, so that the new textures get the old ones' names.
        for (Spawned copy : copies) {
            despawn(copy.id());
        }
        Optional<ModelDraft> newDraft = Optional.of(draft);
        for (Spawned copy : copies) {
            spawn(copy.id(), copy.file(), newDraft, copy.position(), copy.kind(), copy.size());
            newDraft = Optional.empty();
        }
        return !outdated.isEmpty() || !copies.isEmpty();
    }

    /** Returns each model that a level, even a hidden one, or a spawned object uses. */
    public List<LoadedModel> models() {
        List<LoadedModel> models = new ArrayList<>();
        for (Level level : levels()) {
            level.content().ifPresent(content -> models.add(new LoadedModel(level.file(), content.model())));
        }
        spawned()
                .forEach(copy ->
                        models.add(new LoadedModel(copy.file(), copy.content().model())));
        Set<Model> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return models.stream().filter(loaded -> seen.add(loaded.model())).toList();
    }

    /** Returns the quads of the first scene if that is a folder of images and is shown, and otherwise nothing. */
    public List<SceneObject> galleryImages() {
        if (!isGallery) {
            return List.of();
        }
        Level main = levels.ids().find(SceneExtras.MAIN_LEVEL).orElseThrow();
        return main.state() == Level.State.SHOWN ? main.content().orElseThrow().objects() : List.of();
    }

    /** Returns the name of the first scene's folder, or of its file without the extension. */
    public String name() {
        return Files.isDirectory(path) ? PathNames.name(path) : PathNames.stem(path);
    }

    /** Returns a view from which the first scene can be seen. */
    public CameraPose startPose() {
        return startPose;
    }

    /** Returns the first scene's textures. */
    public List<StreamedTexture> textures() {
        return textures;
    }

    /** Returns the console commands of the tour that the first scene's file holds, unchecked; empty if it has none. */
    public List<String> tour() {
        return extras.tour();
    }

    /** Returns the tour for a run with no window and no commands. */
    public List<String> shortTour() {
        return extras.shortTour();
    }

    /** Returns the first scene's file or folder. Paths in its tours are relative to the folder that holds it. */
    public Path file() {
        return path;
    }

    /** Returns the objects that are shown now, as an immutable list that may be empty. */
    public List<SceneObject> objects() {
        return new JoinedList<>(sections());
    }

    @Override
    public List<List<SceneObject>> sections() {
        return shown.sections();
    }

    @Override
    public long revision() {
        return shown.revision();
    }

    /**
     * Returns the bounds of what is shown, without the sky. Animation only grows them, so they settle after one loop.
     */
    public Bounds bounds() {
        return shown.bounds();
    }

    /** Returns the fog of the last shown level that has any. */
    @Override
    public Optional<Fog> fog() {
        return shown.fog();
    }

    /** Loads the levels whose load volumes contain the starting camera, and waits for them. */
    public void enter(Camera camera) {
        levels.update(camera.eye(), /* waits= */ true);
    }

    @Override
    public Optional<Interior> interiorAt(Vector3fc eye) {
        return shown.interiorAt(eye);
    }

    /**
     * Advances the world to a time: level loading, animation and particles. From then on the camera's speed and near
     * plane follow the world's bounds. Call it once a frame, and again with the same time after a camera cut that is to
     * be drawn.
     */
    public void update(double seconds, Camera camera) {
        levels.update(camera.eye(), /* waits= */ false);
        shown.update(seconds, camera);
    }

    /** Returns whether a file was spawned before and has not changed, so that spawning it again reads nothing. */
    public boolean isLoadedForSpawning(Path file) {
        return spawns.isLoaded(file);
    }

    /**
     * Puts a model or an image into the world.
     *
     * @param draft the file's content, if the caller has just read it. Otherwise the file is read now, unless it was
     *     spawned before and has not changed
     * @param size multiplies a model's size, and is the longer side of an image
     */
    public Spawned spawn(
            String id, Path file, Optional<ModelDraft> draft, Vector3fc position, SpawnKind kind, float size)
            throws SceneException {
        levels.ids().checkFree(id);
        Spawned spawned = spawns.spawn(id, file, draft, position, kind, size, objects());
        shown.addSpawned(spawned.content());
        return spawned;
    }

    public Spawned move(String id, Vector3fc position) throws SceneException {
        checkIsNotALevel(id);
        Spawned moved = spawns.move(id, position, objects());
        shown.spawnedMoved(moved.content());
        return moved;
    }

    /** Removes a spawned model's objects. Their textures stay loaded. */
    public Spawned despawn(String id) throws SceneException {
        checkIsNotALevel(id);
        Spawned gone = spawns.despawn(id);
        shown.removeSpawned(gone.content());
        return gone;
    }

    /** Returns the spawned models, oldest first. */
    public List<Spawned> spawned() {
        return spawns.ids().all();
    }

    /** Returns the ids of the spawned models. Any thread may call this. */
    public List<String> spawnedIds() {
        return spawns.ids().names();
    }

    /**
     * Starts loading a level, which finishes or fails in a later update; poll its state. The id must be free, unless
     * the first scene lists a level with this id and this file. If that level is already loading or loaded, it is
     * returned, and a false {@code show} does not hide it.
     */
    public Level loadLevel(String id, Path file, boolean show) throws SceneException {
        spawns.ids().checkFree(id);
        return levels.load(id, file, show);
    }

    /** Shows a level, or has it shown once it is loaded. */
    public Level showLevel(String id) throws SceneException {
        return levels.setVisible(id, true);
    }

    public Level hideLevel(String id) throws SceneException {
        return levels.setVisible(id, false);
    }

    /** Frees a level's objects and textures, or gives up loading it. */
    public Level unloadLevel(String id) throws SceneException {
        return levels.unload(id);
    }

    /**
     * Adds a listener for each level that has just been loaded, has failed or has been unloaded; its state says which.
     */
    public void addLevelListener(Consumer<Level> listener) {
        levels.addListener(listener);
    }

    /**
     * Returns {@code main}, the levels that its file lists, whether loaded or not, and any others that are loading or
     * loaded.
     */
    public List<Level> levels() {
        return levels.ids().all();
    }

    /** Returns the ids of the levels. Any thread may call this. */
    public List<String> levelIds() {
        return levels.ids().names();
    }

    /** Returns the ids of spawned objects and of levels. Any thread may call this. */
    public List<String> ids() {
        return Stream.concat(spawnedIds().stream(), levelIds().stream()).toList();
    }

    /** Returns whether a level or a spawned object has this id. */
    public boolean hasId(String id) {
        return spawns.ids().find(id).isPresent() || levels.ids().find(id).isPresent();
    }

    /** Returns the contents of a spawned file or a loaded level, even a hidden one. */
    public Contents contents(String id) throws SceneException {
        if (!hasId(id)) {
            throw IdRegistry.unknown("spawned object or level", id, ids());
        }
        PlacedModel content = spawns.ids()
                .find(id)
                .map(Spawned::content)
                .or(() -> levels.ids().find(id).flatMap(Level::content))
                .orElseThrow(() -> new SceneException("The level " + id + " is not loaded."));
        return new Contents(List.copyOf(content.handles()), content.model().textures());
    }

    /**
     * Stops the thread that loads levels, and frees nothing. Use it when the streamer is about to close, which frees
     * everything.
     */
    public void stopLoading() {
        levels.stopLoading();
    }

    /** Frees every object and texture, and drops the loads under way without waiting for them. */
    @Override
    public void close() {
        clear();
        stopLoading();
    }

    private void clear() {
        spawns.close();
        shown.removeAllSpawned();
        levels.clear();
        updateShownLevels();
    }

    private void checkIsNotALevel(String id) throws SceneException {
        if (levels.ids().find(id).isPresent()) {
            throw new SceneException(id + " is a level, not a spawned object. A level can be hidden or unloaded.");
        }
    }

    private void updateShownLevels() {
        shown.setLevels(levels().stream()
                .filter(level -> level.state() == Level.State.SHOWN)
                .flatMap(level -> level.content().stream())
                .toList());
    }
}
