/**
 * The handles and descriptions of buffers, textures, samplers and pipelines, and the rules against which the validation
 * layer checks each use of them.
 */
@NullMarked
package dev.mipscope.gpu.resource;

import org.jspecify.annotations.NullMarked;
