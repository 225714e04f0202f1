package dev.mipscope.diagnostics.analysis;

import dev.mipscope.diagnostics.analysis.TracedPicture.SeenSurface;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * What the pixels needed over a whole trace: for each set of textures that they read together, how much of the picture
 * read which mips. Every pixel count weighs the same, however long the camera stood. The memory that this takes grows
 * with the number of materials, and not with the length of the trace.
 */
final class PixelNeeds {
    /** No mip chain whose side fits an int has more levels than this. */
    private static final int MOST_MIPS = Integer.SIZE;

    /** Textures that pixels read together. */
    static final class Material {
        private final List<TracedTexture> textures;

        /**
         * For each combination of mip counts, one for each texture, the share of a picture's pixels that need it,
         * summed over all pictures.
         */
        private final Map<List<Integer>, Double> weights = new LinkedHashMap<>();

        private Material(List<TracedTexture> textures) {
            this.textures = textures;
        }

        List<TracedTexture> textures() {
            return textures;
        }

        /**
         * Returns the weighted sum of the harm to all pixels. A pixel's harm is the greatest that the function gives
         * for any of its textures, given the texture and the number of its mips that the pixel needs.
         */
        double weightedHarm(ToDoubleBiFunction<TracedTexture, Integer> harm) {
            double weight = 0;
            for (Map.Entry<List<Integer>, Double> row : weights.entrySet()) {
                double worst = 0;
                for (int column = 0; column < textures.size(); column++) {
                    worst = Math.max(
                            worst,
                            harm.applyAsDouble(
                                    textures.get(column), row.getKey().get(column)));
                }
                weight += worst * row.getValue();
            }
            return weight;
        }
    }

    private final Map<List<TracedTexture>, Material> materials = new LinkedHashMap<>();
    private final Map<TracedTexture, Integer> mostMips = new HashMap<>();

    /** The largest share of any picture that needed more than a number of mips, by texture and then by that number. */
    private final Map<TracedTexture, double[]> worstShares = new HashMap<>();

    private TracedPicture picture = TracedPicture.NONE;

    /**
     * Adds a picture to the totals, unless it equals the previous one, and updates each texture's {@code neededMips}.
     */
    void show(TracedPicture next) {
        if (next.equals(picture)) {
            return;
        }
        picture.surfaces().forEach(seen -> seen.textures().forEach(texture -> texture.neededMips = 0));
        picture = next;
        Map<TracedTexture, double[]> shares = new HashMap<>();
        for (SeenSurface seen : next.surfaces()) {
            updateNeededMips(seen);
            addShares(seen, shares);
        }
        shares.forEach((texture, now) -> {
            double[] worst = worstShares.computeIfAbsent(texture, unused -> now);
            Arrays.setAll(worst, mips -> Math.max(worst[mips], now[mips]));
        });
    }

    List<Material> materials() {
        return List.copyOf(materials.values());
    }

    /** Returns the largest percentage of any one picture that needed more than a number of a texture's mips. */
    double worstPercentAbove(TracedTexture texture, int mips) {
        return mips < mostMips(texture)
                ? Math.min(100, 100 * Objects.requireNonNull(worstShares.get(texture))[mips])
                : 0;
    }

    /** Returns the most mips that any pixel needed of a texture, or 0 if none read it. */
    int mostMips(TracedTexture texture) {
        return mostMips.getOrDefault(texture, 0);
    }

    private void addShares(SeenSurface seen, Map<TracedTexture, double[]> shares) {
        Material material = materials.computeIfAbsent(seen.textures(), Material::new);
        for (int row = 0; row < seen.surface().rows(); row++) {
            double share = seen.surface().pixels(row) / (double) picture.pixels();
            material.weights.merge(mipsOf(seen, row), share, Double::sum);
            for (int column = 0; column < seen.textures().size(); column++) {
                double[] above = shares.computeIfAbsent(seen.textures().get(column), unused -> new double[MOST_MIPS]);
                for (int mips = 0; mips < seen.mips(row, column); mips++) {
                    above[mips] += share;
                }
            }
        }
    }

    private static List<Integer> mipsOf(SeenSurface seen, int row) {
        return IntStream.range(0, seen.textures().size())
                .mapToObj(column -> seen.mips(row, column))
                .toList();
    }

    private void updateNeededMips(SeenSurface seen) {
        for (int column = 0; column < seen.textures().size(); column++) {
            TracedTexture texture = seen.textures().get(column);
            for (int row = 0; row < seen.surface().rows(); row++) {
                texture.neededMips = Math.max(texture.neededMips, seen.mips(row, column));
            }
            mostMips.merge(texture, texture.neededMips, Math::max);
        }
    }
}
