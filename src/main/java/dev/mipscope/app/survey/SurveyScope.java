package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import org.joml.Vector3dc;

/**
 * Where the user lets a survey's camera go.
 *
 * @param box a box that the eye stays in
 * @param from a point from which the eye must be able to reach every place
 * @param flight a trace or a script whose flight the eye stays on
 * @param eyeHeight in the scene's units; empty to have it guessed
 * @param density a factor on the number of places
 */
record SurveyScope(
        Movement movement,
        Optional<Bounds> box,
        Optional<Vector3dc> from,
        Optional<Path> flight,
        OptionalDouble eyeHeight,
        double density,
        int seed) {
    /** How the camera gets about. */
    enum Movement {
        /** Walks if the scene has ground or rooms, and otherwise circles it. */
        AUTO,
        WALK,
        FLY,
        ORBIT
    }

    /** Returns whether the user has said where or how the camera goes, so that nothing is left to guess from the scene. */
    boolean isExplicit() {
        return movement != Movement.AUTO || box.isPresent() || from.isPresent() || eyeHeight.isPresent();
    }
}
