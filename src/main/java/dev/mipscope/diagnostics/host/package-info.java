/** The small interfaces through which commands reach the program that draws, and the settings. Internal. */
@NullMarked
package dev.mipscope.diagnostics.host;

import org.jspecify.annotations.NullMarked;
