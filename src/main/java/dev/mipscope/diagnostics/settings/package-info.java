/** The commands that read, change and save settings, and those that look after the cache. */
@NullMarked
package dev.mipscope.diagnostics.settings;

import org.jspecify.annotations.NullMarked;
