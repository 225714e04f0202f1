package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.Fog;
import dev.mipscope.scene.model.Interior;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The objects of the shown levels and spawned models, with their bounds, fog and interiors. The objects are kept in
 * groups, called sections. The first section holds all the levels, and the spawned models fill small sections after it,
 * so that spawning costs the same in a scene of any size.
 */
final class VisibleScene {
    /** A spawned model joins the last section unless that would then have more objects than this. */
    private static final int MAX_SPAWNED_PER_SECTION = 256;

    /** The camera's rotation from view space to the world, by which billboards and particles face it. */
    private final Matrix3f facing = new Matrix3f();

    private final List<SceneSection> sections = new ArrayList<>(List.of(new SceneSection(List.of())));
    private final Map<PlacedModel, SceneSection> spawnedSections = new HashMap<>();
    private Optional<Fog> fog = Optional.empty();
    private Bounds bounds = new Bounds(-1, -1, -1, 1, 1, 1);
    /** The interiors, wrapped ahead of time so that {@link #interiorAt} allocates nothing. */
    private List<Optional<Interior>> interiors = List.of();

    private long revision;

    /** The camera of the latest update, which is told whenever the scene's bounds change. */
    private @Nullable Camera camera;

    void setLevels(List<PlacedModel> levels) {
        sections.set(0, new SceneSection(levels));
        fog = levels.stream()
                .flatMap(level -> level.model().extras().fog().stream())
                .reduce((earlier, later) -> later);
        interiors = levels.stream()
                .flatMap(level -> level.model().extras().interior().stream()
                        .map(shape -> new Interior(
                                shape,
                                levels.stream()
                                        .filter(other -> !other.equals(level))
                                        .flatMap(other -> other.objects().stream())
                                        .collect(Collectors.toUnmodifiableSet()))))
                .map(Optional::of)
                .toList();
        objectsChanged();
    }

    void addSpawned(PlacedModel model) {
        SceneSection last = sections.get(sections.size() - 1);
        if (sections.size() > 1 && last.objects.size() + model.objects().size() <= MAX_SPAWNED_PER_SECTION) {
            replace(last, Stream.concat(last.models.stream(), Stream.of(model)).toList());
        } else {
            sections.add(sectionOf(List.of(model)));
        }
        objectsChanged();
    }

    void spawnedMoved(PlacedModel model) {
        Objects.requireNonNull(spawnedSections.get(model)).updateBounds();
        updateBounds();
    }

    void removeSpawned(PlacedModel model) {
        SceneSection old = Objects.requireNonNull(spawnedSections.remove(model));
        replace(old, old.models.stream().filter(other -> !other.equals(model)).toList());
        objectsChanged();
    }

    void removeAllSpawned() {
        sections.subList(1, sections.size()).clear();
        spawnedSections.clear();
        objectsChanged();
    }

    private void replace(SceneSection old, List<PlacedModel> models) {
        if (models.isEmpty()) {
            sections.remove(old);
        } else {
            sections.set(sections.lastIndexOf(old), sectionOf(models));
        }
    }

    private SceneSection sectionOf(List<PlacedModel> spawned) {
        SceneSection section = new SceneSection(spawned);
        spawned.forEach(model -> spawnedSections.put(model, section));
        return section;
    }

    private void objectsChanged() {
        revision++;
        updateBounds();
    }

    /** Recomputes the bounds. With no objects they stay as they were, and so do the camera's speed and near plane. */
    private void updateBounds() {
        List<Bounds> boxes =
                sections.stream().flatMap(section -> section.bounds().stream()).toList();
        if (!boxes.isEmpty()) {
            bounds = Boxes.union(boxes);
        }
        if (camera != null) {
            camera.setSceneBounds(bounds);
        }
    }

    void update(double seconds, Camera viewer) {
        camera = viewer;
        viewer.rotation(facing);
        for (int s = 0; s < sections.size(); s++) {
            List<PlacedModel> models = sections.get(s).models;
            for (int i = 0; i < models.size(); i++) {
                bounds = models.get(i).update(seconds, facing, bounds);
            }
        }
        viewer.setSceneBounds(bounds);
    }

    List<List<SceneObject>> sections() {
        return sections.stream().map(section -> section.objects).toList();
    }

    Optional<Fog> fog() {
        return fog;
    }

    Optional<Interior> interiorAt(Vector3fc eye) {
        for (int i = 0; i < interiors.size(); i++) {
            if (Boxes.distance(interiors.get(i).orElseThrow().shape().within(), eye) == 0) {
                return interiors.get(i);
            }
        }
        return Optional.empty();
    }

    Bounds bounds() {
        return bounds;
    }

    long revision() {
        return revision;
    }
}
