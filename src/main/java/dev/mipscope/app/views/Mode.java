package dev.mipscope.app.views;

import dev.mipscope.render.Paint;
import dev.mipscope.streaming.ManagedTexture;
import java.util.List;

/** One way to colour the scene. */
interface Mode {
    record Use(String slot, ManagedTexture texture) {}

    String title();

    /** Returns the legend's rows, darkest first and striped ones last. */
    List<Key> legend();

    /** Colours a material by its textures, of which there is at least one. Single-texture modes use the first. */
    Paint paint(List<Use> uses);
}
