package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Measurement;
import java.util.List;
import java.util.Map;

/** Measures how much some cuts would show in a picture. */
public final class CutLoss {
    private CutLoss() {}

    /**
     * Returns the sum, over all pixels, of the levels of detail that the cuts take from them.
     *
     * @param zoom how many times finer the real picture is than the one that was counted
     * @param textures by the ids in the count
     * @param cuts a longer side by a texture's name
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
                    double level = (double) surface.lod(row, column) / Measurement.STEPS_PER_LEVEL - zoomLevels;
                    // A magnified pixel is soft already, so it shows the cut no more than one that reads mip 0.
                    double softness = level < 0 ? 1 / (1 - level) : 1;
                    loss += surface.pixels(row) * softness * Math.max(0, cutLevel - Math.max(0, level));
                }
            }
        }
        return loss;
    }
}
