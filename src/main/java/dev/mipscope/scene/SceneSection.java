package dev.mipscope.scene;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.Optional;

/**
 * A group of consecutive shown models, with their objects and bounds. When a model joins or leaves, the section is
 * replaced and the others stay, so that the renderer can keep its work on them.
 */
final class SceneSection {
    final List<PlacedModel> models;
    final List<SceneObject> objects;

    private Optional<Bounds> bounds = Optional.empty();

    SceneSection(List<PlacedModel> models) {
        this.models = models;
        objects = models.stream().flatMap(model -> model.objects().stream()).toList();
        updateBounds();
    }

    /** Returns the bounds without the sky, as of the last {@link #updateBounds}; empty if there is only sky. */
    Optional<Bounds> bounds() {
        return bounds;
    }

    void updateBounds() {
        List<Bounds> boxes = objects.stream()
                .filter(object -> !object.isSky())
                .map(SceneObject::bounds)
                .toList();
        bounds = boxes.isEmpty() ? Optional.empty() : Optional.of(Boxes.union(boxes));
    }
}
