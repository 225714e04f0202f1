package dev.mipscope.scene.level;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.LoadedFiles;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.FreeHeap;
import dev.mipscope.scene.model.IdRegistry;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneExtras;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3fc;

/**
 * The levels of a world. A sub-level, which is one that the first scene's file lists, keeps its id and its place in the
 * list while it is not loaded.
 */
public final class Levels {
    private final Mipscope mipscope;
    private final Consumer<String> warnings;
    private final Runnable shownChanged;
    private final boolean loadsSynchronously;
    private final LevelLoader loader;
    private final IdRegistry<Level> levels = new IdRegistry<>("level");
    private final Map<Level, LevelLoader.Job> loading = new LinkedHashMap<>();
    private final List<Consumer<Level>> listeners = new ArrayList<>();

    private SubLevels subLevels = SubLevels.NONE;

    public Levels(Mipscope mipscope, Consumer<String> warnings, boolean loadsSynchronously, Runnable shownChanged) {
        this.mipscope = mipscope;
        this.warnings = warnings;
        this.shownChanged = shownChanged;
        this.loadsSynchronously = loadsSynchronously;
        loader = new LevelLoader(mipscope, warnings);
    }

    /** Adds the first scene, which is the file that was opened, as the level {@code main}. */
    public void addMain(Path file, Model model) {
        Level main = new Level(SceneExtras.MAIN_LEVEL, file, /* visible= */ true);
        main.finishLoading(model, mipscope);
        levels.put(main.id(), main);
    }

    /** Adds the first scene's sub-levels, as not loaded. {@code start} is the eye of the start view. */
    public void addSubLevels(Model first, Vector3fc start) {
        for (SceneExtras.SubLevel named : first.extras().levels()) {
            Level level = new Level(named.id(), named.file(), /* visible= */ false);
            level.unload();
            levels.put(level.id(), level);
            if (mipscope instanceof LoadedFiles run) {
                run.noteLoadable(() -> filesOf(named.file()));
            }
        }
        subLevels = SubLevels.of(first, start);
    }

    private static List<Path> filesOf(Path level) {
        try {
            return SceneLoader.outline(level).files();
        } catch (SceneException e) {
            // The fault is reported when the level is loaded.
            return List.of(level);
        }
    }

    public IdRegistry<Level> ids() {
        return levels;
    }

    public void addListener(Consumer<Level> listener) {
        listeners.add(listener);
    }

    public Level load(String id, Path file, boolean show) throws SceneException {
        Optional<Level> named = levels.find(id).filter(this::isSubLevel);
        if (named.isEmpty() || !PathNames.isSame(named.get().file(), file)) {
            levels.checkFree(id);
        }
        SceneLoader.checkReadable(file);
        return named.isPresent()
                ? loadOrShow(named.get(), show, loadsSynchronously)
                : start(id, file, show, loadsSynchronously);
    }

    public Level setVisible(String id, boolean visible) throws SceneException {
        Level level = levels.get(id);
        if (level.hasEnded()) {
            throw new SceneException("The level " + level.id() + " is not loaded. Its file is " + level.file() + ".");
        }
        setVisible(level, visible);
        return level;
    }

    public Level unload(String id) throws SceneException {
        Level level = levels.get(id);
        if (level.id().equals(SceneExtras.MAIN_LEVEL)) {
            throw new SceneException("The level main can be hidden, but not unloaded.");
        }
        unload(level);
        return level;
    }

    /**
     * Loads the levels whose load volumes the eye has entered, unloads those that it has left, and adds finished loads
     * to the world. With {@code waits}, the loads that it starts are synchronous.
     */
    public void update(Vector3fc eye, boolean waits) {
        List<LoadVolume> volumes = subLevels.volumes();
        for (int i = 0; i < volumes.size(); i++) {
            LoadVolume volume = volumes.get(i);
            if (volume.isCrossedBy(eye)) {
                Level level = levels.find(volume.level.id()).orElseThrow();
                if (volume.holdsEye()) {
                    loadOrShow(level, /* show= */ true, waits || loadsSynchronously);
                } else {
                    unload(level);
                }
            }
        }
        if (!loading.isEmpty()) {
            pollInOrder();
        }
    }

    /**
     * Finishes the loads under way if one of them wants a texture name that a draft wants too. Names then depend on the
     * order of the requests, and not on which load is faster. To find out, this method waits until their files have
     * been read.
     */
    public void finishLoadsThatShareNames(ModelDraft draft) {
        Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        draft.requests().forEach(request -> wanted.add(request.name()));
        List<String> pending = loading.values().stream()
                .flatMap(job -> job.awaitRequests().stream())
                .map(TextureRequest::name)
                .toList();
        if (pending.stream().anyMatch(wanted::contains)) {
            loading.values().forEach(LevelLoader.Job::finishAtNextPoll);
            pollInOrder();
        }
    }

    /**
     * Puts a newer version of a loaded level's file in its place, shown or hidden as it was, and tells no listener. If
     * the level is {@code main} and its list of sub-levels has changed, the old sub-levels are unloaded.
     */
    public void reload(Level old, ModelDraft draft, Vector3fc start) throws SceneException {
        List<SceneExtras.SubLevel> named =
                old.content().orElseThrow().model().extras().levels();
        Level level = new Level(old.id(), old.file(), old.state() == Level.State.SHOWN);
        old.unload();
        levels.put(level.id(), level);
        try {
            Model model = subLevels.withNames(level.id(), draft).load(mipscope);
            level.finishLoading(model, mipscope);
            if (level.id().equals(SceneExtras.MAIN_LEVEL)
                    && !model.extras().levels().equals(named)) {
                Stream.concat(named.stream(), model.extras().levels().stream())
                        .forEach(each -> levels.find(each.id()).ifPresent(this::unload));
                named.forEach(each -> levels.remove(each.id()));
                addSubLevels(model, start);
            }
        } catch (SceneException e) {
            level.fail(e);
            throw e;
        } finally {
            shownChanged.run();
        }
    }

    /** Frees and forgets every level, {@code main} too, and tells no listener. */
    public void clear() {
        loading.values().forEach(LevelLoader.Job::cancel);
        loading.clear();
        subLevels = SubLevels.NONE;
        for (Level level : levels.all()) {
            level.unload();
            levels.remove(level.id());
        }
    }

    /** Ends the thread that reads levels. No level can be loaded in the background afterwards. */
    public void stopLoading() {
        loader.close();
    }

    private Level loadOrShow(Level level, boolean show, boolean synchronous) {
        if (level.hasEnded()) {
            return start(level.id(), level.file(), show, synchronous);
        }
        if (show) {
            setVisible(level, true);
        }
        return level;
    }

    private Level start(String id, Path file, boolean show, boolean synchronous) {
        Level level = new Level(id, file, show);
        levels.put(id, level);
        // The worker must not read the field, which the frame thread may replace.
        SubLevels current = subLevels;
        loading.put(level, loader.start(file, draft -> current.withNames(id, draft), synchronous));
        return level;
    }

    /**
     * Polls the loads in order. A load may not overtake one that is still being read, because it could take texture and
     * object names that the earlier load should get.
     */
    private void pollInOrder() {
        for (Level level : List.copyOf(loading.keySet())) {
            // A listener may have cancelled this load since the list was copied.
            LevelLoader.Job job = loading.get(level);
            if (job != null) {
                if (job.isReading()) {
                    return;
                }
                poll(level, job);
            }
        }
    }

    private void setVisible(Level level, boolean visible) {
        if (level.setVisible(visible)) {
            shownChanged.run();
        }
    }

    private void poll(Level level, LevelLoader.Job job) {
        try {
            Optional<Model> model = job.poll();
            if (model.isEmpty()) {
                return;
            }
            if (!model.get().extras().levels().isEmpty()) {
                warnings.accept(level.file() + ": its levels are ignored; only the first scene may name levels");
            }
            checkFits(level, model.get());
            level.finishLoading(model.get(), mipscope);
        } catch (SceneException e) {
            level.fail(e);
        }
        loading.remove(level);
        notifyListeners(level, level.state() == Level.State.SHOWN);
    }

    /** Closes the model's textures and throws if its objects would not fit in the heap. */
    private static void checkFits(Level level, Model model) throws SceneException {
        try {
            FreeHeap.checkCopy(level.file(), model);
        } catch (SceneException e) {
            model.closeTextures();
            throw e;
        }
    }

    private void unload(Level level) {
        if (level.hasEnded()) {
            return;
        }
        boolean wasShown = level.state() == Level.State.SHOWN;
        Optional.ofNullable(loading.remove(level)).ifPresent(LevelLoader.Job::cancel);
        level.unload();
        notifyListeners(level, wasShown);
    }

    private void notifyListeners(Level level, boolean changesWhatIsShown) {
        if (level.hasEnded() && !isSubLevel(level)) {
            levels.remove(level.id());
        }
        if (changesWhatIsShown) {
            shownChanged.run();
        }
        listeners.forEach(listener -> listener.accept(level));
    }

    private boolean isSubLevel(Level level) {
        return subLevels.find(level.id()).isPresent();
    }
}
