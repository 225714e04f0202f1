/**
 * What every other package may use: units, named threads, files that appear whole, and the one rule for which files a
 * command may replace. Internal.
 */
@NullMarked
package dev.mipscope.base;

import org.jspecify.annotations.NullMarked;
