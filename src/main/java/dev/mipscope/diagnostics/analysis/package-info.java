/**
 * Works out what a report says: a trace's blurry moments, thrashing and oversized textures, and for a trace or a survey
 * the cuts that make it fit a pool.
 */
@NullMarked
package dev.mipscope.diagnostics.analysis;

import org.jspecify.annotations.NullMarked;
