/** The name lookups, list options, figures and formatting that commands of several packages share. */
@NullMarked
package dev.mipscope.diagnostics.shared;

import org.jspecify.annotations.NullMarked;
