package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.level.Levels;
import dev.mipscope.scene.spawn.SpawnKind;
import dev.mipscope.scene.spawn.Spawned;
import dev.mipscope.scene.spawn.Spawns;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3fc;

/**
 * All that there is to draw: the first scene, further levels, and what has been spawned. Levels and spawned objects
 * share one set of ids, which ignore case. A call that throws has changed nothing. Owned by the thread that opened
 * Mipscope; only the lists of ids may be read on another.
 */
public final class World implements AutoCloseable {
    /** The streamer's side of a level or a spawned file. Untracked objects have no part in it but their textures. */
    public record Contents(List<StreamedObject> objects, List<StreamedTexture> textures) {}

    private final Mipscope mipscope;
    private final Consumer<String> warnings;
    private final Levels levels;
    private final Spawns spawns;
    private final Shown shown = new Shown();
    private Path path;
    private List<StreamedTexture> textures;
    private SceneExtras extras;
    private CameraPose startPose;

    private World(Path path, Model first, Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously) {
        this.mipscope = mipscope;
        this.warnings = warnings;
        levels = new Levels(mipscope, warnings, loadsSynchronously, this::refresh);
        spawns = new Spawns(mipscope, warnings, levels::landRivalsOf);
        begin(path, first);
    }

    private void begin(Path file, Model model) {
        path = file;
        textures = model.textures();
        extras = model.extras();
        levels.addMain(path, model);
        refresh();
        List<SceneObject> solid = objects().stream()
                .filter(object -> object.isTracked() && !object.isSky())
                .toList();
        startPose = model.camera()
                .or(() -> IndoorView.find(solid, bounds()))
                .orElseGet(() -> OutdoorView.framing(bounds()));
        levels.addNamedBy(model, startPose.eye());
    }

    /**
     * Loads a model, an image or a folder of images as the level {@code main}.
     *
     * @param warnings which hears of faults that do not stop a load, always on the frame thread
     * @param loadsSynchronously whether a level loads within the first update after it is asked for, so that runs repeat
     */
    public static World open(Path path, Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously)
            throws SceneException {
        return open(path, SceneLoader.read(path, warnings), mipscope, warnings, loadsSynchronously);
    }

    /** As the other {@code open}, for a file that has been read already. */
    public static World open(
            Path path, Draft draft, Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously)
            throws SceneException {
        return new World(path, draft.load(mipscope), mipscope, warnings, loadsSynchronously);
    }

    /**
     * Empties the world, makes another file its first scene, and returns the view to start from.
     *
     * @param emptied which runs between the two, when nothing can fail any more
     */
    public CameraPose replace(Path file, Runnable emptied) throws SceneException {
        Draft draft = SceneLoader.read(file, warnings);
        if (Gallery.isImage(file)) {
            // A lone image is the only draft that can still fail, and it must do so while the old scene stands.
            draft.load(mipscope).closeTextures();
        }
        // Before the new textures load, so that they have the pool and their names to themselves.
        spawns.close();
        levels.clear();
        refresh();
        emptied.run();
        begin(file, draft.load(mipscope));
        return startPose;
    }

    /** The first scene's file or folder, without folder and extension. */
    public String name() {
        return Files.isDirectory(path) ? FileNames.name(path) : FileNames.stem(path);
    }

    /** A view from which the first scene can be seen. */
    public CameraPose startPose() {
        return startPose;
    }

    /** The first scene's textures. */
    public List<StreamedTexture> textures() {
        return textures;
    }

    /** Console lines from the first scene, unchecked; empty if it has no tour. */
    public List<String> tour() {
        return extras.tour();
    }

    /** As {@link #tour}, for a run with no window and no commands. */
    public List<String> shortTour() {
        return extras.shortTour();
    }

    /** The first scene's file or folder. Paths in its tours start beside it. */
    public Path file() {
        return path;
    }

    /** All that is shown now, which may be nothing. The list itself never changes. */
    public List<SceneObject> objects() {
        return shown.objects();
    }

    /** Changes whenever {@link #objects} does. */
    public long revision() {
        return shown.revision();
    }

    /** A box round what is shown, the sky aside. Motion only grows it, so it settles after one loop of an animation. */
    public Bounds bounds() {
        return shown.bounds();
    }

    /** That of the last shown level that has any. */
    public Optional<Fog> fog() {
        return shown.fog();
    }

    /** Loads the levels that belong round the first view, and waits for them, as for the first scene. */
    public void enter(Camera camera) {
        levels.update(camera.eye(), true);
    }

    /** The closed space of a shown level that a point is in. */
    public Optional<Interior> interiorAt(Vector3fc eye) {
        return shown.interiorAt(eye);
    }

    /**
     * Moves the world on to a time: loads, the boxes that load levels, animation and particles. From then on the camera
     * follows the world's bounds. Call it once a frame, and again with the same time after a cut, if it is to be drawn.
     */
    public void update(double seconds, Camera camera) {
        levels.update(camera.eye(), false);
        shown.update(seconds, camera);
    }

    /** Puts a model or an image into the world, loading it first unless it was spawned before and has not changed. */
    public Spawned spawn(String id, Path file, Vector3fc position, SpawnKind kind, float size) throws SceneException {
        levels.ids().checkFree(id);
        Spawned spawned = spawns.spawn(id, file, position, kind, size, objects());
        refresh();
        return spawned;
    }

    public Spawned move(String id, Vector3fc position) throws SceneException {
        checkNoLevel(id);
        Spawned moved = spawns.move(id, position, objects());
        shown.measure();
        return moved;
    }

    /** Takes the objects out. Their textures stay loaded. */
    public Spawned despawn(String id) throws SceneException {
        checkNoLevel(id);
        Spawned gone = spawns.despawn(id);
        refresh();
        return gone;
    }

    /** Oldest first. */
    public List<Spawned> spawned() {
        return spawns.ids().all();
    }

    /** For any thread. */
    public List<String> spawnedIds() {
        return spawns.ids().names();
    }

    /**
     * Starts loading a level, which lands or fails in a later update; poll its state. A level that the first scene names
     * may be asked for at any time, with its own file: if it is already there, it is returned, and is never hidden.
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

    /** Tells of each level that has just been loaded, has failed or has been unloaded; its state says which. */
    public void addLevelListener(Consumer<Level> listener) {
        levels.addListener(listener);
    }

    /** {@code main}, those that it names whether loaded or not, and the others that are loading or loaded. */
    public List<Level> levels() {
        return levels.ids().all();
    }

    /** For any thread. */
    public List<String> levelIds() {
        return levels.ids().names();
    }

    /** The ids of spawned objects and of levels. For any thread. */
    public List<String> ids() {
        return Stream.concat(spawnedIds().stream(), levelIds().stream()).toList();
    }

    /** Whether a level or a spawned object has this id. */
    public boolean hasId(String id) {
        return spawns.ids().find(id).isPresent() || levels.ids().find(id).isPresent();
    }

    /** What a spawned file or a loaded level, even a hidden one, consists of. */
    public Contents contents(String id) throws SceneException {
        if (!hasId(id)) {
            throw Ids.unknown("spawned object or level", id, ids());
        }
        PlacedModel content = spawns.ids()
                .find(id)
                .map(Spawned::content)
                .or(() -> levels.ids().find(id).flatMap(Level::content))
                .orElseThrow(() -> new SceneException("The level " + id + " is not loaded."));
        return new Contents(List.copyOf(content.handles()), content.model().textures());
    }

    /** Frees every object and texture, and drops the loads under way without waiting for them. */
    @Override
    public void close() {
        spawns.close();
        levels.close();
        refresh();
    }

    private void checkNoLevel(String id) throws SceneException {
        if (levels.ids().find(id).isPresent()) {
            throw new SceneException(id + " is a level, not a spawned object. A level can be hidden or unloaded.");
        }
    }

    private void refresh() {
        shown.set(
                levels().stream()
                        .filter(level -> level.state() == Level.State.SHOWN)
                        .flatMap(level -> level.content().stream())
                        .toList(),
                spawned().stream().map(Spawned::content).toList());
    }
}
