/** Saves camera poses: as Camera and Fly command lines, as the script of a recorded flight, and as bookmarks. */
@NullMarked
package dev.mipscope.app.flight;

import org.jspecify.annotations.NullMarked;
