/** What an importer makes of a file, and the objects of one copy of it in the world. */
@NullMarked
package dev.mipscope.scene.model;

import org.jspecify.annotations.NullMarked;
