package dev.mipscope.scene.model;

import dev.mipscope.api.Bounds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A file's settings for its scene as a whole. The tours are console lines, as the file spells them. */
public record SceneExtras(
        Optional<Fog> fog,
        Optional<Interior.Shape> interior,
        List<SubLevel> levels,
        List<String> tour,
        List<String> shortTour) {
    /** The id of the first scene's own level. */
    public static final String MAIN_LEVEL = "main";

    public static final SceneExtras NONE =
            new SceneExtras(Optional.empty(), Optional.empty(), List.of(), List.of(), List.of());

    /** A level that is loaded while the eye is in a box, or from the start if it has none. */
    public record SubLevel(String id, Path file, Optional<Bounds> loadWithin) {}
}
