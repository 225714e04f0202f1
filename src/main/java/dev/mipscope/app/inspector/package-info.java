/**
 * What the viewer paints over its scene for the mouse: the picked surface's card, the gallery's labels and the texture
 * viewer. {@code Inspector} chooses among them. All of it is painted afresh in each frame, and {@code Buttons}
 * remembers what can be clicked.
 *
 * <p>The texture viewer decodes from the disk on a worker thread, so it can show every mip without making the streamer
 * load any. {@code TextureViewerState} is what it shows, and a {@code Preview} is one decoded picture.
 */
@NullMarked
package dev.mipscope.app.inspector;

import org.jspecify.annotations.NullMarked;
