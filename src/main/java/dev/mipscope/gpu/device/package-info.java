/**
 * The narrow interface that every GPU back end implements, with the layer that validates its use, the fence timeline
 * and residency.
 */
@NullMarked
package dev.mipscope.gpu.device;

import org.jspecify.annotations.NullMarked;
