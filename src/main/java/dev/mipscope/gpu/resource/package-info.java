/**
 * The handles and descriptions of buffers, textures, samplers and pipelines, and the rules that their use can break.
 */
@NullMarked
package dev.mipscope.gpu.resource;

import org.jspecify.annotations.NullMarked;
