/**
 * The meshes that a host hands over through the API. {@link dev.mipscope.feedback.mesh.HostScene} holds and culls them,
 * and {@link dev.mipscope.feedback.mesh.HostSceneCounter} draws them into the feedback target with shaders of
 * Mipscope's own. All of it is owned by the host's thread.
 */
@NullMarked
package dev.mipscope.feedback.mesh;

import org.jspecify.annotations.NullMarked;
