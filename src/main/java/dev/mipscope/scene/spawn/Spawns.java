package dev.mipscope.scene.spawn;

import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.scene.load.Gallery;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.IdRegistry;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.scene.motion.Billboard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The models and images that have been spawned into a world. */
public final class Spawns implements AutoCloseable {
    public static final double MIN_SIZE = 1e-6;
    public static final double MAX_SIZE = 1e6;

    private static final float MAX_COORDINATE = 1e9f;

    /** Scales an image's quad from the gallery's side of 2 to a side of 1. */
    private static final float IMAGE_SCALE = 0.5f;

    private final Mipscope mipscope;
    private final ModelCache models;
    private final IdRegistry<Spawned> spawned = new IdRegistry<>("spawned object");

    /** {@code beforeLoading} is called with each file that has been read, before its textures are loaded. */
    public Spawns(Mipscope mipscope, Consumer<String> warnings, Consumer<ModelDraft> beforeLoading) {
        this.mipscope = mipscope;
        models = new ModelCache(mipscope, warnings, beforeLoading);
    }

    public IdRegistry<Spawned> ids() {
        return spawned;
    }

    public boolean isLoaded(Path file) {
        return models.isLoaded(file);
    }

    /**
     * Loads a file, from its draft if it has been read, and places it. A decal is laid on the nearest surface among
     * {@code surroundings}.
     */
    public Spawned spawn(
            String id,
            Path file,
            Optional<ModelDraft> draft,
            Vector3fc position,
            SpawnKind kind,
            float size,
            List<SceneObject> surroundings)
            throws SceneException {
        spawned.checkFree(id);
        checkPosition(position);
        if (!(size >= (float) MIN_SIZE && size <= MAX_SIZE)) {
            throw new SceneException("The size must be from 0.000001 to 1000000.");
        }
        Model model = models.acquire(file, draft);
        PlacedModel.Tracker tracker = (name, uses, dynamic) -> mipscope.addDynamicObject(name, uses);
        PlacedModel content = new PlacedModel(
                model,
                placements(id, model, kind, Gallery.isImage(file)),
                root(file, kind, position, size, surroundings),
                /* movable= */ true,
                kind == SpawnKind.DYNAMIC ? tracker : null);
        return remember(new Spawned(id, file, kind, new Vector3f(position), size, content));
    }

    public Spawned move(String id, Vector3fc position, List<SceneObject> surroundings) throws SceneException {
        Spawned old = spawned.get(id);
        checkPosition(position);
        old.content().moveTo(root(old.file(), old.kind(), position, old.size(), surroundings));
        return remember(
                new Spawned(old.id(), old.file(), old.kind(), new Vector3f(position), old.size(), old.content()));
    }

    public Spawned despawn(String id) throws SceneException {
        Spawned gone = spawned.get(id);
        remove(gone);
        return gone;
    }

    @Override
    public void close() {
        spawned.all().forEach(this::remove);
        models.close();
    }

    private Spawned remember(Spawned entry) {
        spawned.put(entry.id(), entry);
        return entry;
    }

    private void remove(Spawned gone) {
        spawned.remove(gone.id());
        gone.content().handles().forEach(StreamedObject::close);
        models.release(gone.content().model());
    }

    private static void checkPosition(Vector3fc position) throws SceneException {
        if (!position.isFinite() || Math.abs(position.get(position.maxComponent())) > MAX_COORDINATE) {
            throw new SceneException("Each coordinate must be from -1000000000 to 1000000000.");
        }
    }

    private static Matrix4f root(
            Path file, SpawnKind kind, Vector3fc position, float size, List<SceneObject> surroundings) {
        boolean image = Gallery.isImage(file) || Files.isDirectory(file);
        Matrix4f root = image && kind == SpawnKind.DECAL
                ? DecalSite.find(position, size, surroundings)
                : new Matrix4f().translation(position);
        return root.scale(image ? size * IMAGE_SCALE : size);
    }

    private static List<Model.Placement> placements(String id, Model model, SpawnKind kind, boolean image) {
        List<Model.Placement> placements = new ArrayList<>();
        for (Model.Placement source : model.placements()) {
            Material material = source.material();
            placements.add(new Model.Placement(
                    model.placements().size() == 1 ? id : id + "#" + placements.size(),
                    source.mesh(),
                    kind == SpawnKind.DECAL
                            ? material.blended(Material.Kind.DECAL, material.unlit() && !image)
                            : material,
                    source.world(),
                    image && kind == SpawnKind.EFFECT ? new Billboard(source.world()) : source.motion()));
        }
        return placements;
    }
}
