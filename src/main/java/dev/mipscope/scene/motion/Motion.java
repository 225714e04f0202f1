package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;

/** How an object moves. */
public sealed interface Motion permits RigidMotion, Deformation, Emitter, Billboard {
    /** Creates the animation state for one instance of the object. */
    Animator start(Mesh mesh);
}
