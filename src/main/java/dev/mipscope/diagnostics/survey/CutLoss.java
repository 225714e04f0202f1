package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Measurement;
import java.util.List;
import java.util.Map;

/** Measures how much some cuts would show in a picture. */
public final class CutLoss {
    private CutLoss() {}

    /**
     * Returns the sum, over all pixels, of the mip levels that the cuts take from them.
     *
     * @param zoom the real picture's resolution divided by that of the picture that was counted
     * @param textures the survey's textures, indexed by the ids in the count
     * @param cuts the longer side, in texels, to which each texture is cut, by the texture's name
     */
    public static double of(Measurement count, double zoom, List<SurveyedTexture> textures, Map<String, Integer> cuts) {
        double zoomLevels = Scalars.log2(zoom);
        double loss = 0;
        for (Measurement.Surface surface : count.surfaces()) {
            for (int column = 0; column < surface.columns(); column++) {
                SurveyedTexture texture = textures.get(surface.texture(column));
                Integer size = cuts.get(texture.name());
                if (size == null) {
                    continue;
                }
                int sourceSize =
                        Math.max(texture.chain().width(), texture.chain().height());
                double cutLevel = Scalars.log2((double) sourceSize / size);
                for (int row = 0; row < surface.rows(); row++) {
                    double level = (double) surface.lod(row, column) / Measurement.QUARTERS_PER_LEVEL - zoomLevels;
                    // A pixel that magnifies the texture is soft already, so its loss counts for less than that of a
                    // pixel that reads mip 0 at its own size.
                    double softness = level < 0 ? 1 / (1 - level) : 1;
                    loss += surface.pixels(row) * softness * Math.max(0, cutLevel - Math.max(0, level));
                }
            }
        }
        return loss;
    }
}
