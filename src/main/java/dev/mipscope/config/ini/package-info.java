/** Unreal's ini dialect: text in, sections and lines out, with no knowledge of what a key means. */
@NullMarked
package dev.mipscope.config.ini;

import org.jspecify.annotations.NullMarked;
