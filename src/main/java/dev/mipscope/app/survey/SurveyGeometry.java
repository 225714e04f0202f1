package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import dev.mipscope.base.Scalars;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.scene.IndoorStartView;
import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneExtras;
import dev.mipscope.scene.model.SceneObject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * The objects of all of a scene's levels together, whether or not they are loaded now. The sky is left out.
 *
 * @param objects at least one
 */
record SurveyGeometry(List<SceneObject> objects, Bounds bounds) {
    /**
     * Collects the objects. It takes the camera into the box of each level that loads by proximity, to load it once.
     */
    static SurveyGeometry gather(World scene, SurveyCamera camera) throws CommandException {
        List<SceneExtras.SubLevel> byProximity = proximityLevels(scene);
        Set<SceneObject> objects = new LinkedHashSet<>(scene.objects());
        byProximity.forEach(level -> objectsOf(scene, level).forEach(objects::remove));
        for (SceneExtras.SubLevel level : byProximity) {
            camera.loadLevelsAt(Boxes.center(level.loadWithin().orElseThrow()));
            objects.addAll(objectsOf(scene, level));
        }
        objects.removeIf(SceneObject::isSky);
        if (objects.isEmpty()) {
            throw new CommandException("The scene shows nothing to survey.");
        }
        return new SurveyGeometry(
                List.copyOf(objects),
                Boxes.union(objects.stream().map(SceneObject::bounds).toList()));
    }

    /** Returns the levels that are loaded only while the eye is in their boxes. */
    static List<SceneExtras.SubLevel> proximityLevels(World scene) {
        return contentOf(scene, SceneExtras.MAIN_LEVEL).stream()
                .flatMap(main -> main.model().extras().levels().stream())
                .filter(level -> level.loadWithin().isPresent())
                .toList();
    }

    private static List<SceneObject> objectsOf(World scene, SceneExtras.SubLevel level) {
        return contentOf(scene, level.id()).map(PlacedModel::objects).orElse(List.of());
    }

    private static Optional<PlacedModel> contentOf(World scene, String id) {
        return scene.levels().stream()
                .filter(level -> level.id().equals(id))
                .findFirst()
                .flatMap(Level::content);
    }

    /** Returns a person's eye height in metres, unless the scene is a building whose rooms suggest another unit. */
    double likelyEyeHeight() {
        return IndoorStartView.eyeHeightIn(objects, bounds).orElse(CameraBody.EYE_METRES);
    }

    /**
     * Returns a length that is small for the scene and yet positive: a twentieth of its diagonal, up to {@code most}.
     */
    float smallLength(float most) {
        return Scalars.clamp(Boxes.size(bounds).length() / 20, Float.MIN_NORMAL, most);
    }

    /** Chooses where the camera goes. {@code tick} runs often, and may throw to end the search. */
    SurveyRoute route(SurveyScope scope, CameraPose start, Runnable tick) throws CommandException {
        if (scope.flight().isPresent()) {
            return new FlightRoute(
                    RecordedFlight.read(scope.flight().get(), start),
                    smallLength(1),
                    scope.density(),
                    new Random(scope.seed()));
        }
        if (scope.movement() != SurveyScope.Movement.ORBIT) {
            RoamingRoute roaming = new RoamingRoute(this, scope, tick);
            if (scope.isExplicit() && roaming.isEmpty()) {
                throw new CommandException("The camera fits nowhere when " + roaming.method() + ". "
                        + (scope.movement() == SurveyScope.Movement.FLY
                                ? "Try a smaller -eye, which also sets its distance from walls."
                                : "It needs a floor with head room: try -eye HEIGHT, or -fly."));
            } else if (scope.isExplicit() || roaming.hasGroundOrRooms()) {
                return roaming;
            }
        }
        return new OrbitRoute(bounds, scope.density(), new Random(scope.seed()));
    }
}
