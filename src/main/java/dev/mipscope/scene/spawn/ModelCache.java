package dev.mipscope.scene.spawn;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.model.FreeHeap;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.scene.model.SceneException;
import java.io.File;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The models that have been spawned. Each stays loaded when its last copy goes, until a newer version of its file takes
 * its place. Its textures are thus orphaned rather than freed: they remain in the streamer with no object using them.
 */
final class ModelCache implements AutoCloseable {
    private record FileVersion(Path file, long sizeBytes, long modifiedMillis) {
        static FileVersion of(Path path) {
            File file = path.toFile();
            return new FileVersion(path, file.length(), file.lastModified());
        }
    }

    private record CachedModel(Model model, List<FileVersion> versions) {
        boolean isCurrent() {
            return versions.stream().allMatch(version -> version.equals(FileVersion.of(version.file())));
        }
    }

    private final Mipscope mipscope;
    private final Consumer<String> warnings;
    private final Consumer<ModelDraft> beforeLoading;
    private final Map<Path, CachedModel> latest = new LinkedHashMap<>();

    /** Each model's reference count: its copies in the world, plus one while it is its file's latest version. */
    private final IdentityHashMap<Model, Integer> referenceCounts = new IdentityHashMap<>();

    ModelCache(Mipscope mipscope, Consumer<String> warnings, Consumer<ModelDraft> beforeLoading) {
        this.mipscope = mipscope;
        this.warnings = warnings;
        this.beforeLoading = beforeLoading;
    }

    /** Returns whether {@link #acquire} has no need to read a file. */
    boolean isLoaded(Path file) {
        CachedModel known = latest.get(PathNames.real(file));
        return known != null && known.isCurrent();
    }

    /**
     * Returns a file's model for one more copy, loading it if need be. Pair each call with {@link #release}.
     *
     * @param draft the file as it has just been read, which replaces any version that is loaded
     */
    Model acquire(Path file, Optional<ModelDraft> draft) throws SceneException {
        Path key = PathNames.real(file);
        CachedModel known = latest.get(key);
        if (draft.isPresent() || known == null || !known.isCurrent()) {
            known = load(file, draft.isPresent() ? draft.get() : SceneLoader.read(file, warnings));
            latest.put(key, known);
            referenceCounts.put(known.model(), 1);
        }
        try {
            FreeHeap.checkCopy(file, known.model());
        } catch (SceneException e) {
            // Without a copy in the world, the model would only use up more of the memory that is short.
            dropOutdated(key);
            throw e;
        }
        referenceCounts.merge(known.model(), 1, Integer::sum);
        return known.model();
    }

    void release(Model model) {
        if (referenceCounts.merge(model, -1, Integer::sum) == 0) {
            referenceCounts.remove(model);
            model.closeTextures();
        }
    }

    @Override
    public void close() {
        latest.values().forEach(known -> release(known.model()));
        latest.clear();
    }

    private CachedModel load(Path file, ModelDraft draft) throws SceneException {
        List<FileVersion> versions = Stream.concat(
                        Stream.concat(Stream.of(file), draft.files().stream()),
                        draft.requests().stream().map(TextureRequest::file))
                .distinct()
                .map(FileVersion::of)
                .toList();
        dropOutdated(PathNames.real(file));
        beforeLoading.accept(draft);
        return new CachedModel(draft.load(mipscope), versions);
    }

    /**
     * Releases a file's cached model and every outdated one. Any of them may hold a texture name that the new version
     * needs.
     */
    private void dropOutdated(Path replaced) {
        latest.entrySet().removeIf(entry -> {
            boolean outdated =
                    entry.getKey().equals(replaced) || !entry.getValue().isCurrent();
            if (outdated) {
                release(entry.getValue().model());
            }
            return outdated;
        });
    }
}
