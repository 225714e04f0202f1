package dev.mipscope.diagnostics;

import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.text.Line;
import dev.mipscope.gpu.DeviceUnavailableException;
import dev.mipscope.overlay.Figure;
import dev.mipscope.streaming.Framing;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the diagnostics ask of the program that draws. The defaults suit one that has no picture. */
public interface Host extends Framing {
    /** A pixel, counted from the top left. */
    record Pixel(int x, int y) {}

    /** An object that is seen, and the names of its textures. */
    record Surface(String object, List<String> textures) {}

    /** Called in each update, once time has moved on, so that commands see this frame's world. */
    default void beforeCommands() {}

    /** Adds the levels that have finished loading to the world, and returns whether any is still loading. */
    default boolean pollLevels() {
        return false;
    }

    /** The ids of the levels that the scene names, but that could not be loaded. */
    default List<String> failedLevels() {
        return List.of();
    }

    /** The ids of levels and of spawned things. Any thread may ask. */
    default Collection<String> ids() {
        return List.of();
    }

    /** The names of the textures of the level or spawned thing with this id; none if there is no such id. */
    default List<String> texturesOf(String id) throws CommandException {
        return List.of();
    }

    /** As {@link #texturesOf}, for its tracked objects. Both refuse a level that is not loaded. */
    default List<String> objectsOf(String id) throws CommandException {
        return List.of();
    }

    /** What is seen at a pixel, or without one under the crosshair, nearest first. */
    default List<Surface> surfacesAt(Optional<Pixel> pixel) throws CommandException {
        throw new CommandException("This program has no picture to point at. Name the texture.");
    }

    /** Refuses, with the cause, unless the latest sample must do because this host never counts every pixel. */
    default void requireSample() throws CommandException {
        throw new CommandException(
                "No pixels could be counted. That takes --device offscreen or a window, and GPU memory"
                        + " for a second picture.");
    }

    /** Ends RecordPath, and returns the file that it wrote; empty if it was not running. */
    default Optional<Path> stopRecordingPath() throws CommandException {
        return Optional.empty();
    }

    /** Shows a live panel, or hides it if it is showing. */
    default void togglePanel(String name, Supplier<List<Line>> content) {}

    /** As {@link #togglePanel}, for a panel that also draws. */
    default void toggleFigure(String name, Supplier<Figure> content) {}

    default void hidePanels() {}

    /** Destroys the device's context and makes a new one current. A device that has no context needs nothing. */
    default void remakeContext() throws DeviceUnavailableException {}

    /** Called now and then while a command blocks the frame, so that a window can stay responsive. */
    default void whileBlocked() {}
}
