package dev.mipscope.app.viewer;

import dev.mipscope.api.TextureRequest;
import dev.mipscope.base.DaemonThreads;
import dev.mipscope.config.Settings;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.Notices;
import dev.mipscope.runtime.CookedImages;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.LoadedImages;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads again the images and scenes that another program saves. A thread watches the files, another reads them, and
 * only what was read whole takes the old version's place. Owned by the frame thread.
 */
final class SavedFiles implements AutoCloseable {
    private static final long SCAN_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(150);

    /**
     * Between scans the watcher sleeps at least this many times as long as a scan took, which matters in a scene of
     * very many files.
     */
    private static final int REST_PER_SCAN = 20;

    /** The files of one loaded model, and when they were read, as a snapshot for the watcher's thread. */
    private record Watched(Path scene, List<Path> sceneFiles, List<Path> images, Instant readAt) {}

    /** The scenes to read again, and the real paths of the images to cook again. */
    private record Saves(Set<Path> scenes, Set<Path> images) {}

    private final Runnable worldEdited;
    private final World world;
    private final Engine engine;
    private final Console console;
    private final Notices notices;
    private final Thread watcher;
    private final Queue<Saves> saves = new ConcurrentLinkedQueue<>();
    private final Set<Path> dueScenes = new LinkedHashSet<>();
    private final Set<Path> dueImages = new LinkedHashSet<>();

    /**
     * The scenes whose last save could not be read. The fault may lie in any file, so a save of any watched file tries
     * them again.
     */
    private final Set<Path> refusedScenes = new LinkedHashSet<>();

    private volatile List<Watched> watched = List.of();

    /** The world's revision when {@link #watched} was last built, or -1 to have it built again. */
    private long listedRevision = -1;

    private long listedNanos = System.nanoTime() - SCAN_INTERVAL_NANOS;
    private @Nullable BackgroundRead<BackgroundRead.Scene> sceneRead;
    private @Nullable BackgroundRead<CookedImages> imageRead;

    /** {@code worldEdited} runs after each attempt to put a saved scene into the world. */
    SavedFiles(Engine engine, World world, Screen screen, Runnable worldEdited) {
        this.worldEdited = worldEdited;
        this.world = world;
        this.engine = engine;
        this.console = screen.console();
        this.notices = screen.notices();
        world.addLevelListener(level -> listedRevision = -1);
        watcher = DaemonThreads.create("mipscope-saves", this::watch);
        watcher.start();
    }

    /**
     * Starts or finishes the reload of saved files, and returns whether any save has yet to be shown. Call it once a
     * frame.
     */
    boolean poll() {
        if (!engine.config().get(Settings.RELOAD_SAVED_FILES)) {
            return pollRead();
        }
        if (listedRevision != world.revision() && System.nanoTime() - listedNanos >= SCAN_INTERVAL_NANOS) {
            listedRevision = world.revision();
            listedNanos = System.nanoTime();
            watched = world.models().stream().map(SavedFiles::watched).toList();
        }
        for (Saves saved = saves.poll(); saved != null; saved = saves.poll()) {
            dueImages.addAll(saved.images());
            dueScenes.addAll(saved.scenes());
            dueScenes.addAll(refusedScenes);
            refusedScenes.clear();
        }
        if (sceneRead == null && imageRead == null) {
            startNext();
        }
        return pollRead() || !dueScenes.isEmpty() || !dueImages.isEmpty();
    }

    /** Drops the saves of a world that has been emptied. */
    void forget() {
        if (sceneRead != null) {
            sceneRead.cancel();
        }
        if (imageRead != null) {
            imageRead.cancel();
        }
        sceneRead = null;
        imageRead = null;
        watched = List.of();
        listedRevision = -1;
        Stream.of(saves, dueScenes, dueImages, refusedScenes).forEach(Collection::clear);
    }

    @Override
    public void close() {
        watcher.interrupt();
        forget();
    }

    private static Watched watched(World.LoadedModel loaded) {
        Model model = loaded.model();
        List<Path> images = model.requests().stream().map(TextureRequest::file).toList();
        // A glTF's files include its images. One that a texture reads as a whole file is replaced without the scene.
        // The others count as the scene's, because a texture may prefer an image that has been missing so far.
        Set<Path> imageFiles = model.requests().stream()
                .filter(request ->
                        request.bytes().isEmpty() && request.sizeBytes().isEmpty())
                .map(TextureRequest::file)
                .collect(Collectors.toSet());
        List<Path> sceneFiles = model.files().paths().stream()
                .filter(file -> !imageFiles.contains(file))
                .toList();
        Instant readAt = model.files().readAt();
        // A folder of images has no scene file, and its quads have the shapes of its images. A saved image therefore
        // reloads the whole scene.
        return sceneFiles.isEmpty()
                ? new Watched(loaded.file(), images, List.of(), readAt)
                : new Watched(loaded.file(), sceneFiles, images, readAt);
    }

    private void watch() {
        FileChanges changes = new FileChanges();
        try {
            for (long rest = SCAN_INTERVAL_NANOS; ; ) {
                TimeUnit.NANOSECONDS.sleep(rest);
                long startNanos = System.nanoTime();
                scan(changes, watched);
                rest = Math.max(SCAN_INTERVAL_NANOS, REST_PER_SCAN * (System.nanoTime() - startNanos));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void scan(FileChanges changes, List<Watched> models) {
        Map<Path, Instant> readAt = new HashMap<>();
        for (Watched model : models) {
            Stream.concat(model.sceneFiles().stream(), model.images().stream())
                    .forEach(file -> readAt.putIfAbsent(file, model.readAt()));
        }
        Set<Path> saved = changes.scan(readAt);
        if (saved.isEmpty()) {
            return;
        }
        Saves found = new Saves(new LinkedHashSet<>(), new HashSet<>());
        for (Watched model : models) {
            if (model.sceneFiles().stream().anyMatch(saved::contains)) {
                found.scenes().add(model.scene());
            }
            model.images().stream().filter(saved::contains).map(PathNames::real).forEach(found.images()::add);
        }
        saves.add(found);
    }

    /** Starts to read the next save. Images go first, so that a scene that was saved with them finds them loaded. */
    private void startNext() {
        LoadedImages images = engine.images();
        List<TextureRequest> requests =
                dueImages.isEmpty() ? List.of() : images.requestsOf(file -> dueImages.contains(PathNames.real(file)));
        dueImages.clear();
        if (!requests.isEmpty()) {
            imageRead = new BackgroundRead<>(
                    requests.get(0).file(), console.output(), notices, progress -> images.cook(requests, progress));
        } else if (!dueScenes.isEmpty()) {
            Path file = dueScenes.iterator().next();
            dueScenes.remove(file);
            sceneRead = BackgroundRead.ofScene(file, images, console.output(), notices);
        }
    }

    /** Returns whether a file is still being read. */
    private boolean pollRead() {
        return sceneRead != null ? pollScene(sceneRead) : imageRead != null && pollImages(imageRead);
    }

    private boolean pollImages(BackgroundRead<CookedImages> read) {
        try {
            Optional<CookedImages> cooked = read.poll();
            if (cooked.isEmpty()) {
                return true;
            }
            List<String> names = engine.images().replace(cooked.get());
            if (!names.isEmpty()) {
                engine.latestSurvey().clear();
                announce(
                        new JsonFields().put("textures", names).put("file", null),
                        names.size() == 1 ? names.get(0) : Formats.count(names.size(), "texture"));
            }
        } catch (SceneException e) {
            refuse(e);
        }
        imageRead = null;
        return false;
    }

    private boolean pollScene(BackgroundRead<BackgroundRead.Scene> read) {
        try {
            Optional<BackgroundRead.Scene> scene = read.poll();
            if (scene.isEmpty()) {
                return true;
            }
            sceneRead = null;
            replace(read.file(), scene.get());
        } catch (SceneException e) {
            sceneRead = null;
            refusedScenes.add(read.file());
            refuse(e);
        }
        return false;
    }

    private void replace(Path file, BackgroundRead.Scene scene) throws SceneException {
        LoadedImages images = engine.images();
        Optional<String> spoiled = images.firstSpoiled(scene.images());
        if (spoiled.isPresent()) {
            throw new SceneException(spoiled.get());
        }
        try (LoadedImages.Scope tracking = engine.keepTracking();
                LoadedImages.Scope offered = images.offer(scene.images());
                LoadedImages.Scope kept = images.keepShared(scene.images())) {
            if (world.reload(file, scene.draft())) {
                engine.latestSurvey().clear();
                announce(new JsonFields().put("textures", List.of()).put("file", file), PathNames.name(file));
            }
        } finally {
            worldEdited.run();
        }
    }

    private void announce(JsonFields fields, String what) {
        Line line = Line.of("Loaded the saved ", Style.NAME.of(what), ".");
        console.event("Reloaded", fields, line);
        console.output().notice(line);
    }

    private void refuse(SceneException fault) {
        String cause = String.valueOf(fault.getMessage());
        console.output().warning(cause + (cause.endsWith(".") ? "" : ".") + " The version before it stays.");
    }
}
