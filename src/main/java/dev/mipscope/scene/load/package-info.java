/** Chooses the importer for a model, an image or a folder of images. */
@NullMarked
package dev.mipscope.scene.load;

import org.jspecify.annotations.NullMarked;
