package dev.mipscope.render.tint;

import dev.mipscope.api.StreamedTexture;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The debug colouring of a picture.
 *
 * @param painter colours an object in place of its material, given its textures in slot order; null for none
 * @param highlighted the textures whose surfaces are striped; null for none
 */
public record DebugColoring(
        @Nullable Function<List<Tint.Sampled>, Tint> painter,
        @Nullable Predicate<StreamedTexture> highlighted) {
    public static final DebugColoring NONE = new DebugColoring(null, null);

    /**
     * Returns the sample count to use. View modes are not multisampled, since a blend of two colours is in no legend.
     */
    public int samples(int wanted) {
        return painter == null ? wanted : 1;
    }
}
