package dev.mipscope.diagnostics.host;

import dev.mipscope.console.command.CommandException;
import java.util.List;
import java.util.Optional;

/** Finds what is drawn at a pixel of the picture. */
public interface Picking {
    /** The picking of a program that has no picture. */
    Picking NONE = pixel -> {
        throw new CommandException("This program has no picture to point at. Name the texture.");
    };

    /** A pixel, counted from the top left. */
    record Pixel(int x, int y) {}

    /** An object that is seen, and the names of its textures. */
    record Surface(String object, List<String> textures) {}

    /**
     * Returns the surfaces at a pixel, nearest first. Without a pixel, it returns the surfaces that the user has
     * clicked, or else those under the crosshair.
     */
    List<Surface> surfacesAt(Optional<Pixel> pixel) throws CommandException;

    /** Whether the user has clicked a surface, which then stands in for the crosshair. */
    default boolean hasPick() {
        return false;
    }
}
