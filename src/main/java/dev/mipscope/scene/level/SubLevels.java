package dev.mipscope.scene.level;

import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneExtras;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The levels that the first scene's file lists: the volumes that load them, and the names of their textures and
 * objects.
 */
final class SubLevels {
    static final SubLevels NONE = new SubLevels(List.of(), null);

    private final List<LoadVolume> volumes;
    private final @Nullable LevelNames names;

    private SubLevels(List<LoadVolume> volumes, @Nullable LevelNames names) {
        this.volumes = volumes;
        this.names = names;
    }

    /** Returns a scene's sub-levels. Those whose volumes contain {@code start}, the starting eye, are named first. */
    static SubLevels of(Model first, Vector3fc start) {
        List<LoadVolume> volumes =
                first.extras().levels().stream().map(LoadVolume::new).toList();
        List<SceneExtras.SubLevel> order = volumes.stream()
                .sorted(Comparator.comparing(volume -> !volume.holds(start)))
                .map(volume -> volume.level)
                .toList();
        return order.isEmpty() ? NONE : new SubLevels(volumes, new LevelNames(first, order));
    }

    List<LoadVolume> volumes() {
        return volumes;
    }

    Optional<SceneExtras.SubLevel> find(String id) {
        return volumes.stream()
                .map(volume -> volume.level)
                .filter(level -> level.id().equals(id))
                .findFirst();
    }

    /** Gives a sub-level's draft its fixed names, and returns any other level's draft as it is. Any thread may call it. */
    ModelDraft withNames(String id, ModelDraft draft) {
        Optional<SceneExtras.SubLevel> level = find(id);
        return names == null || level.isEmpty() ? draft : names.apply(level.get(), draft);
    }
}
