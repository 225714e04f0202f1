package dev.mipscope.scene;

import dev.mipscope.scene.model.SceneObject;
import org.joml.Matrix4fc;

/** Moves an object for tests in other packages. */
public final class Moves {
    private Moves() {}

    public static void place(SceneObject object, Matrix4fc world) {
        object.place(world);
    }
}
