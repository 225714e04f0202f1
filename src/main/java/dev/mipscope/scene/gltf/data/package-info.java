/**
 * A glTF file's bytes and JSON: chunks, buffers, accessors and compressed geometry, each checked before it is used.
 */
@NullMarked
package dev.mipscope.scene.gltf.data;

import org.jspecify.annotations.NullMarked;
