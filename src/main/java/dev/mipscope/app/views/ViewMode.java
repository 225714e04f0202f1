package dev.mipscope.app.views;

import dev.mipscope.render.tint.Tint;
import dev.mipscope.streaming.ManagedTexture;
import java.util.List;

/** One debug colouring of the scene, which the ViewMode command can choose. */
interface ViewMode {
    /** A texture of a material, with the name of its slot, such as {@code baseColor}. */
    record Use(String slot, ManagedTexture texture) {}

    String title();

    /** Returns the legend's rows, darkest first and striped ones last. */
    List<LegendEntry> legend();

    /** Colours a material by its textures, of which there is at least one. Single-texture modes use the first. */
    Tint paint(List<Use> uses);
}
