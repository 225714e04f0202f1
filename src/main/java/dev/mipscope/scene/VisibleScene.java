package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.Fog;
import dev.mipscope.scene.model.Interior;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The objects of the shown levels and spawned models, with their bounds, fog and interiors. */
final class VisibleScene {
    private final Matrix3f facing = new Matrix3f();
    private List<PlacedModel> models = List.of();
    private List<SceneObject> objects = List.of();
    private Optional<Fog> fog = Optional.empty();
    private Bounds bounds = new Bounds(-1, -1, -1, 1, 1, 1);
    /** The interiors, wrapped ahead of time so that {@link #interiorAt} allocates nothing. */
    private List<Optional<Interior>> interiors = List.of();

    private long revision;
    private @Nullable Camera camera;

    void set(List<PlacedModel> levels, List<PlacedModel> spawned) {
        models = Stream.concat(levels.stream(), spawned.stream()).toList();
        objects = models.stream().flatMap(model -> model.objects().stream()).toList();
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
        revision++;
        measure();
    }

    /** Recomputes the bounds. With no objects they stay as they were, and so do the camera's speed and near plane. */
    void measure() {
        List<Bounds> boxes = objects.stream()
                .filter(object -> !object.isSky())
                .map(SceneObject::bounds)
                .toList();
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
        for (int i = 0; i < models.size(); i++) {
            bounds = models.get(i).update(seconds, facing, bounds);
        }
        viewer.setSceneBounds(bounds);
    }

    List<SceneObject> objects() {
        return objects;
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
