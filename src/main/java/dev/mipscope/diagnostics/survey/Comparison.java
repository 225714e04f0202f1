package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.ShortLists;
import dev.mipscope.console.text.Formats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * What changed from one survey to another, and which of the changes make Compare fail.
 *
 * @param profiles those whose pools changed, or that only one survey has
 * @param textures those that changed: first any that fail, and then by how much they grew
 * @param failures a sentence for each thing that fails
 */
record Comparison(List<ChangedProfile> profiles, List<ChangedTexture> textures, List<String> failures) {
    /**
     * One of the three pool sizes that a survey finds for a profile: standing, moving, or by the estimate alone.
     *
     * @param field its name in JSON
     * @param noun its name in a sentence
     */
    record Pool(String field, String noun, Function<SurveyFile.Profile, OptionalLong> megabytes) {
        static final List<Pool> ALL = List.of(
                new Pool("recommendedPoolMB", "pool", profile -> OptionalLong.of(profile.recommendedPoolMb())),
                new Pool("movingPoolMB", "pool for moving", SurveyFile.Profile::movingPoolMb),
                new Pool(
                        "estimateOnlyPoolMB",
                        "pool by the estimate alone",
                        profile -> OptionalLong.of(profile.estimateOnlyPoolMb())));

        Optional<Long> of(Optional<SurveyFile.Profile> profile) {
            return profile.flatMap(
                    each -> megabytes.apply(each).stream().boxed().findFirst());
        }
    }

    record ChangedProfile(
            String name, Optional<SurveyFile.Profile> before, Optional<SurveyFile.Profile> after, boolean fails) {}

    private static final int MOST_CAUSES = 3;

    static Comparison of(SurveyFile before, SurveyFile after, double tolerancePercent) {
        List<String> shared = after.profiles().stream()
                .map(SurveyFile.Profile::name)
                .filter(name -> before.findProfile(name).isPresent())
                .toList();
        List<ChangedTexture> textures = ChangedTexture.between(before, after, shared, tolerancePercent);
        List<String> failures = new ArrayList<>();
        if (shared.isEmpty()) {
            failures.add("The surveys have no profile in common, so it is unknown whether any pool grew.");
        }
        if (grew(before.sourceBytes(), after.sourceBytes(), tolerancePercent)) {
            failures.add("The textures grew from " + Formats.megabytes(before.sourceBytes()) + " to "
                    + Formats.megabytes(after.sourceBytes()) + causes(textures, ChangedTexture::sourceGrowthBytes)
                    + ".");
        }
        List<ChangedProfile> profiles = new ArrayList<>();
        List<String> grown = new ArrayList<>();
        List<String> names = new ArrayList<>(
                after.profiles().stream().map(SurveyFile.Profile::name).toList());
        names.addAll(before.profilesNotIn(after));
        for (String name : names) {
            Optional<SurveyFile.Profile> old = before.findProfile(name);
            Optional<SurveyFile.Profile> now = after.findProfile(name);
            Optional<String> growth = growth(old, now, tolerancePercent);
            growth.ifPresent(text -> grown.add(name + "'s " + text));
            if (Pool.ALL.stream().anyMatch(pool -> !pool.of(old).equals(pool.of(now)))) {
                profiles.add(new ChangedProfile(name, old, now, growth.isPresent()));
            }
        }
        if (!grown.isEmpty()) {
            failures.add(String.join(", and ", grown) + causes(textures, ChangedTexture::neededGrowthBytes) + ".");
        }
        textures.stream()
                .filter(ChangedTexture::fails)
                .map(ChangedTexture::failure)
                .forEach(failures::add);
        return new Comparison(profiles, textures, failures);
    }

    /** Describes the first of a profile's pools that grew too much. */
    private static Optional<String> growth(
            Optional<SurveyFile.Profile> before, Optional<SurveyFile.Profile> after, double tolerancePercent) {
        for (Pool pool : Pool.ALL) {
            Optional<Long> from = pool.of(before);
            Optional<Long> to = pool.of(after);
            if (from.isPresent() && to.isPresent() && grew(from.get(), to.get(), tolerancePercent)) {
                return Optional.of(pool.noun + " grew from " + from.get() + " to " + to.get() + " MB");
            }
        }
        return Optional.empty();
    }

    private static boolean grew(long from, long to, double tolerancePercent) {
        return 100.0 * (to - from) > tolerancePercent * from;
    }

    /** Returns a clause that names the textures that grew most, or an empty text if none grew. */
    private static String causes(List<ChangedTexture> textures, ToLongFunction<ChangedTexture> growth) {
        List<String> labels = textures.stream()
                .filter(row -> growth.applyAsLong(row) > 0)
                .sorted(Comparator.comparingLong(growth).reversed())
                .map(ChangedTexture::label)
                .toList();
        return labels.isEmpty() ? "" : ", through " + ShortLists.of(labels, MOST_CAUSES);
    }
}
