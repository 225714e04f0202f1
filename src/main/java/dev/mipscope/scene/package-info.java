/**
 * The {@link dev.mipscope.scene.World}, which holds what there is to draw and tells the streamer which texture lies
 * where, with the camera, its start views, collision and picking. Internal.
 */
@NullMarked
package dev.mipscope.scene;

import org.jspecify.annotations.NullMarked;
