package dev.mipscope.config.layers;

import dev.mipscope.base.ShortLists;
import dev.mipscope.base.Suggestions;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.BasedOnSections;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.Glob;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The profiles of the ini files, and what each sets together with its parents and its tier. A tier is one of Unreal's
 * {@code [TextureQuality@N]} sections, chosen by {@code sg.TextureQuality}. Immutable.
 */
final class Profiles {
    /** Unreal's root of all device profiles. */
    private static final String GLOBAL_DEFAULTS = "GlobalDefaults";

    private static final String TEXTURE_TIER = "TextureQuality@";

    /** The value of {@code sg.TextureQuality} that Unreal also spells {@code Cine}. */
    private static final int CINE_LEVEL = 4;

    private static final int MOST_NAMED = 5;

    private final Map<String, Profile> byName = new LinkedHashMap<>();

    Profiles(List<Profile> profiles) {
        profiles.forEach(profile -> byName.put(Glob.fold(profile.name()), profile));
    }

    List<Profile> all() {
        return List.copyOf(byName.values());
    }

    Optional<Profile> find(String name) {
        return Optional.ofNullable(byName.get(Glob.fold(name)));
    }

    Profile require(String name) throws ConfigException {
        return find(name).orElseThrow(() -> {
            List<String> names = byName.values().stream().map(Profile::name).toList();
            String hint = names.isEmpty()
                    ? " No ini file has one: give --ini a file with a [Profile NAME] section."
                    : Suggestions.didYouMean(name, names) + " The ini files have " + firstFew(names) + ".";
            return new ConfigException("There is no profile " + ConfigProblems.excerpt(name) + "." + hint);
        });
    }

    /** Joins the first few names, and counts the rest. */
    static String firstFew(List<String> names) {
        return ShortLists.of(names, MOST_NAMED, ConfigProblems::excerpt);
    }

    /**
     * Returns what a profile lays over the files, lowest precedence first: the tier that {@code sg.TextureQuality}
     * chooses, then the parents, then the profile itself. With no profile, it is the tier alone.
     *
     * @param below what the files set, where the tier may be chosen too
     * @param above the typed values, which win over the profile and may choose the tier as well
     */
    List<Assignment> resolve(
            Optional<Profile> chosen, List<Assignment> below, List<Assignment> above, ConfigProblems problems) {
        List<Assignment> own =
                chosen.map(profile -> withParents(profile, problems)).orElse(List.of());

        List<Assignment> resolved = new ArrayList<>();
        Stream.of(below, own, above)
                .flatMap(List::stream)
                .filter(assignment -> assignment.setting().equals(Settings.TEXTURE_QUALITY))
                .reduce((earlier, later) -> later)
                .flatMap(choice -> tier(choice, chosen, problems))
                .ifPresent(tier -> resolved.addAll(tier.own()));
        resolved.addAll(own);
        return resolved;
    }

    /** Returns what a profile and its parents set. To choose a tier as a profile is only to set sg.TextureQuality. */
    private List<Assignment> withParents(Profile profile, ConfigProblems problems) {
        OptionalInt level = levelOf(profile);
        if (level.isPresent()) {
            return List.of(new Assignment(Settings.TEXTURE_QUALITY, "", level, profile.source()));
        }
        return lineage(profile, problems).stream()
                .flatMap(each -> each.own().stream())
                .toList();
    }

    /** Returns the profile and its parents, the farthest first. */
    private List<Profile> lineage(Profile profile, ConfigProblems problems) {
        List<Profile> lineage = new ArrayList<>(List.of(profile));
        for (Profile child = profile; !child.parent().isEmpty(); child = lineage.get(0)) {
            Profile parent = find(child.parent()).orElse(null);
            if (parent == null || lineage.contains(parent) || lineage.size() > BasedOnSections.MAX_DEPTH) {
                String fault = parent == null
                        ? "which no ini file has"
                        : lineage.contains(parent)
                                ? "which makes a cycle"
                                : "which is past the limit of " + BasedOnSections.MAX_DEPTH + " parents";
                problems.warn(
                        child.source(),
                        ConfigProblems.excerpt(child.name()) + " is based on " + ConfigProblems.excerpt(child.parent())
                                + ", " + fault + ", so nothing is inherited from it.");
                break;
            }
            lineage.add(0, parent);
        }
        if (lineage.stream().anyMatch(each -> each.kind() == Profile.Kind.DEVICE)) {
            find(GLOBAL_DEFAULTS).filter(root -> !lineage.contains(root)).ifPresent(root -> lineage.add(0, root));
        }
        return lineage;
    }

    /** Finds the section that a value of {@code sg.TextureQuality} chooses, and warns if the files have none. */
    private Optional<Profile> tier(Assignment choice, Optional<Profile> chosen, ConfigProblems problems) {
        OptionalInt level = Settings.TEXTURE_QUALITY.valueOf(choice);
        if (level.isEmpty()) {
            return Optional.empty();
        }
        Optional<Profile> tier = chosen.filter(profile -> levelOf(profile).equals(level))
                .or(() -> find(TEXTURE_TIER + level.getAsInt()))
                .or(() -> level.getAsInt() >= CINE_LEVEL ? find(TEXTURE_TIER + "Cine") : Optional.empty());
        if (tier.isEmpty()) {
            problems.warn(
                    choice.source(),
                    choice.key() + "=" + choice.text() + " has no effect, as no ini file has [" + TEXTURE_TIER
                            + choice.text() + "]. Unreal keeps its own in BaseScalability.ini.");
        }
        return tier;
    }

    /** Returns the value of {@code sg.TextureQuality} that chooses a tier, or empty for any other profile. */
    private static OptionalInt levelOf(Profile profile) {
        if (profile.kind() != Profile.Kind.TIER || !Glob.of(TEXTURE_TIER + "*").matches(profile.name())) {
            return OptionalInt.empty();
        }
        String level = profile.name().substring(TEXTURE_TIER.length());
        if (level.equalsIgnoreCase("Cine")) {
            return OptionalInt.of(CINE_LEVEL);
        }
        return level.matches("\\d\\d?") ? OptionalInt.of(Integer.parseInt(level)) : OptionalInt.empty();
    }
}
