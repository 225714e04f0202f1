package dev.mipscope.scene.level;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.SceneExtras;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Watches the eye enter and leave the box within which a sub-level is loaded. A level with no box counts as entered at
 * once, and is never left.
 */
final class LoadVolume {
    /**
     * The eye leaves only when it is outside the box by this share of the longest side, so that hovering at the edge
     * does not load the level again and again.
     */
    private static final float HYSTERESIS = 0.1f;

    final SceneExtras.SubLevel level;
    private final @Nullable Bounds box;
    private final float exitDistance;
    private boolean inside;

    LoadVolume(SceneExtras.SubLevel level) {
        this.level = level;
        box = level.loadWithin().orElse(null);
        Vector3f size = box == null ? new Vector3f() : Boxes.size(box);
        exitDistance = size.get(size.maxComponent()) * HYSTERESIS;
    }

    /** Follows the eye, and returns whether it has just entered or left. */
    boolean isCrossedBy(Vector3fc eye) {
        boolean wasInside = inside;
        inside = box == null || Boxes.distance(box, eye) <= (wasInside ? exitDistance : 0);
        return inside != wasInside;
    }

    /** Returns whether a point is in the volume, without hysteresis and without following the eye. */
    boolean holds(Vector3fc point) {
        return box == null || Boxes.distance(box, point) == 0;
    }

    boolean holdsEye() {
        return inside;
    }
}
