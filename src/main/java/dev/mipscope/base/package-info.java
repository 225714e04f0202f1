/**
 * What every other package may use: units, small maths, texel factors, named threads, unique names, helpers for messages,
 * finding and atomically writing files, and the rule for which files a command may replace. Internal.
 */
@NullMarked
package dev.mipscope.base;

import org.jspecify.annotations.NullMarked;
