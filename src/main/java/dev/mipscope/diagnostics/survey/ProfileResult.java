package dev.mipscope.diagnostics.survey;

import dev.mipscope.streaming.journal.Measurement;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a survey found for one profile.
 *
 * @param prices the pool that each still view needs
 * @param movingPoolMb the PoolSize that also keeps the survey's walks sharp, which is at least the one for standing;
 *     empty if there was nowhere to walk
 * @param worstViews the views that need the largest pools, the worst first
 * @param neededMips for each texture, the most mips that any pixel read, whatever the settings allow; 0 if none read it
 */
public record ProfileResult(
        ViewPrices prices, OptionalLong movingPoolMb, List<WorstView> worstViews, List<Integer> neededMips) {
    /**
     * One of the views that need the largest pools.
     *
     * @param poolMb the smallest PoolSize that is 99% sharp there
     * @param neededBytes the bytes that make every pixel sharp there, from a count of all pixels, as Measure gives them
     */
    public record WorstView(SurveyView view, long poolMb, long neededBytes) {}

    private static final int WORST_PLACES_SHOWN = 3;

    public SurveyProfile profile() {
        return prices.profile();
    }

    /** Returns the few worst views that a user is shown, with the largest pool first. */
    public List<WorstView> worstPlaces() {
        return worstViews.stream()
                .sorted(Comparator.comparingLong(worst -> -worst.poolMb()))
                .limit(WORST_PLACES_SHOWN)
                .toList();
    }

    /** Returns the most mips that any pixel of some counts read of each texture. */
    public static List<Integer> mostMips(List<SurveyedTexture> textures, Stream<Measurement> counts) {
        int[] most = new int[textures.size()];
        counts.flatMap(count -> count.surfaces().stream()).forEach(surface -> {
            for (int column = 0; column < surface.columns(); column++) {
                int id = surface.texture(column);
                int mips = Measurement.mipsFor(textures.get(id).chain().mipCount(), surface.finestLod(column));
                most[id] = Math.max(most[id], mips);
            }
        });
        return IntStream.of(most).boxed().toList();
    }
}
