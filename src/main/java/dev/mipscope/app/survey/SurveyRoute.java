package dev.mipscope.app.survey;

import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import java.util.List;
import java.util.Optional;

/** Where a survey's camera goes. All of it follows from the geometry and the seed, and none from the textures' sizes. */
interface SurveyRoute {
    /**
     * Each place that is always visited comes with this many spare places. Those are optional, and {@link PlaceDensity}
     * chooses which of them to visit.
     */
    int SPARES = 3;

    /** The number of places that are always visited in a small scene, at a density of 1. */
    int LEAST_PLACES = 200;

    /** The number of views in one walk, which lasts five seconds. */
    int WALK_VIEWS = 51;

    /** Returns how many walks to take: ten at a density of 1, and at most forty. */
    static int walkCount(double density) {
        return (int) Math.ceil(10 * Math.min(density, 4));
    }

    /** Says where the camera goes, in a few words for the survey's results. They name no file. */
    String method();

    /**
     * Returns the places, which are spread evenly. Each is a list of views from one eye. {@link #stride} says which
     * places are always visited.
     */
    List<List<CameraPose>> places();

    /** Returns n, where every n-th place is always visited. */
    default int stride() {
        return 1 + SPARES;
    }

    /** Returns the views along each walk, a tenth of a second apart. A walk has at least two. */
    List<List<CameraPose>> walks();

    /** Returns a view of some objects from as near as the camera gets, if it can get a view of them. */
    default Optional<CameraPose> closeLook(List<SceneObject> objects) {
        return Optional.empty();
    }
}
