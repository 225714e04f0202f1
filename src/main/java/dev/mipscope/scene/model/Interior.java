package dev.mipscope.scene.model;

import dev.mipscope.api.Bounds;
import java.util.Set;

/**
 * A closed space, such as a cave, from which the other levels can be seen only through one opening.
 *
 * @param outside the objects of those levels
 */
public record Interior(Shape shape, Set<SceneObject> outside) {
    /**
     * The boxes that describe an interior.
     *
     * @param within the box that the eye must be in
     * @param opening a box around the opening. While it is out of view, the other levels are culled
     */
    public record Shape(Bounds within, Bounds opening) {}
}
