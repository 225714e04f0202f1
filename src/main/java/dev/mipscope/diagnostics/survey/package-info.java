/**
 * A survey counts the pixels of a whole scene from many views, to find the pool that each platform needs. This package
 * has what it found, the pools that follow from it, its file, and the comparison of two such files. Nothing here needs
 * a scene or a GPU: {@code app.survey} finds the places and counts their pixels.
 */
@NullMarked
package dev.mipscope.diagnostics.survey;

import org.jspecify.annotations.NullMarked;
