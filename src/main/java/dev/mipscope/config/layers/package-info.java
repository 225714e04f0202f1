/** The precedence of defaults, files and typed values, with the watching of files and the saving of settings. */
@NullMarked
package dev.mipscope.config.layers;

import org.jspecify.annotations.NullMarked;
