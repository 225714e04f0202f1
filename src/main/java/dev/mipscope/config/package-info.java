/**
 * The catalogue of typed and ranged settings, and where each value came from. {@code ini} parses the files, and {@code
 * layers} decides which value wins. Internal.
 */
@NullMarked
package dev.mipscope.config;

import org.jspecify.annotations.NullMarked;
