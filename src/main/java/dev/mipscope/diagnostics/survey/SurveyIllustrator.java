package dev.mipscope.diagnostics.survey;

import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.shared.Raster;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws the pictures for the report on a survey. Only whoever made the survey has the scene to draw. */
public interface SurveyIllustrator {
    /** The level from above, with X to the right and Z downwards. The lengths are in the scene's units. */
    record FloorPlan(Raster picture, double minX, double minZ, double unitsPerPixel) {}

    /**
     * Asks for a crop of the part of a view in which some cuts show most, at a profile's own resolution. Both maps give
     * the longer side, in texels, to which each texture is cut, by the texture's name.
     *
     * @param subject the cuts that the crop should show
     * @param cuts all the cuts that are applied for the "after" picture
     */
    record CropRequest(
            SurveyProfile profile, SurveyView view, Map<String, Integer> subject, Map<String, Integer> cuts) {}

    /** The same part of a view without the cuts and with them. */
    record Crop(Raster before, Raster after) {}

    /**
     * The pictures that were drawn.
     *
     * @param views a picture of each view, by the command that shows the view
     * @param crops the crops, except those that the running settings cannot show, as with too small a pool
     */
    record Pictures(Map<String, Raster> views, Map<CropRequest, Crop> crops) {}

    /** Returns the level seen from above, or nothing if the scene is a lone object. */
    Optional<FloorPlan> floorPlan();

    /**
     * Draws the views and the crops, blocking the frame thread. Throws {@link CancellationException} if the user
     * cancels.
     */
    Pictures draw(List<SurveyView> views, List<CropRequest> crops) throws CommandException;
}
