/** Meshes and materials, and their preparation for streaming: normals, spatial clusters and texel factors. Internal. */
@NullMarked
package dev.mipscope.scene.mesh;

import org.jspecify.annotations.NullMarked;
