/** The commands that the viewer adds to those of the library. */
@NullMarked
package dev.mipscope.app.commands;

import org.jspecify.annotations.NullMarked;
