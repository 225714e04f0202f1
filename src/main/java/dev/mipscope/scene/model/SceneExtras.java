package dev.mipscope.scene.model;

import dev.mipscope.api.Bounds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The settings for a scene as a whole, from {@code extras.mipscope} in its glTF file.
 *
 * @param levels the further levels that the scene loads
 * @param tour the console commands of the scene's tour, as the file spells them
 * @param shortTour the tour for a run with no window and no commands
 */
public record SceneExtras(
        Optional<Fog> fog,
        Optional<Interior.Shape> interior,
        List<SubLevel> levels,
        List<String> tour,
        List<String> shortTour) {
    /** The id of the level that holds the first scene, which is the file or folder that was opened. */
    public static final String MAIN_LEVEL = "main";

    public static final SceneExtras NONE =
            new SceneExtras(Optional.empty(), Optional.empty(), List.of(), List.of(), List.of());

    /** A level that is loaded while the eye is in a box, or from the start if it has none. */
    public record SubLevel(String id, Path file, Optional<Bounds> loadWithin) {}
}
