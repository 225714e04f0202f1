/** Writes camera poses down: as the lines of Camera and Fly, as the script of a recorded flight, and as bookmarks. */
@NullMarked
package dev.mipscope.app.flight;

import org.jspecify.annotations.NullMarked;
