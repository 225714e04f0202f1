package dev.mipscope.scene;

import dev.mipscope.scene.model.Fog;
import dev.mipscope.scene.model.Interior;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3fc;

/** The part of a {@link World} that the renderer reads. */
public interface RenderWorld {
    /**
     * Returns the objects in order, split into lists that are never modified. A change replaces only the lists that it
     * touches, so that the renderer can keep its work on the others.
     */
    List<List<SceneObject>> sections();

    /** Returns a number that changes whenever the objects or the fog do. */
    long revision();

    Optional<Fog> fog();

    /**
     * Returns the closed space, such as a cave, that the eye is in, if any. The result is the same object until the
     * revision changes.
     */
    default Optional<Interior> interiorAt(Vector3fc eye) {
        return Optional.empty();
    }
}
