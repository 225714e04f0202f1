package dev.mipscope.scene.motion;

import dev.mipscope.scene.Mesh;

/** How an object moves. */
public sealed interface Motion permits Carried, Deformation, Emitter, Billboard {
    /** Creates the animation state for one instance of the object. */
    Mover start(Mesh mesh);
}
