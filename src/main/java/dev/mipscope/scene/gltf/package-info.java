/**
 * Reads glTF 2.0 and GLB, starting at {@link dev.mipscope.scene.gltf.GltfImporter}. jgltf's schema classes hold the
 * JSON; buffers are mapped, and images are located but not read. Each object here serves one load on one thread,
 * although meshes are clustered in parallel. Internal.
 */
@NullMarked
package dev.mipscope.scene.gltf;

import org.jspecify.annotations.NullMarked;
