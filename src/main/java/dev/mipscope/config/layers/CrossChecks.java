package dev.mipscope.config.layers;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.Glob;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Warns of values that are each valid but do not go together. */
final class CrossChecks {
    private CrossChecks() {}

    /**
     * Adds warnings to {@code problems}. {@code restatesDefault} matches the lines that the user did not choose, which
     * get none.
     */
    static void check(
            Config config,
            List<Assignment> assignments,
            Predicate<Assignment> restatesDefault,
            ConfigProblems problems) {

        Set<String> usedGroups = new HashSet<>();
        for (Assignment assignment : assignments) {

            if (assignment.setting().equals(Settings.LOD_GROUP)) {
                Settings.LOD_GROUP.valueOf(assignment).ifPresent(name -> usedGroups.add(Glob.fold(name)));
            }
        }
        for (Assignment assignment : Assignment.lastBySlot(assignments).values()) {
            Setting<?> setting = assignment.setting();
            if (setting.equals(Settings.MEMORY_MARGIN) && !restatesDefault.test(assignment)) {
                warnIfCut(config, assignment, " MB, a quarter of PoolSize.", problems);
            } else if (setting.equals(Settings.MIN_LOD_SIZE)) {
                warnIfCut(config, assignment, ", the group's MaxLODSize.", problems);
            } else if (setting.equals(Settings.LOD_GROUP)) {
                unknownGroup(config, assignment)
                        .ifPresent(message -> problems.warn(assignment.source(), message + " World is used."));
            }
            if (setting.scope() == SettingScope.GROUP && !usedGroups.contains(Glob.fold(assignment.owner()))) {
                warnIfNearStockGroup(assignment, problems);
            }
        }
    }

    /** Returns an error message if a {@code LODGroup} names a group that does not exist. */
    static Optional<String> unknownGroup(Config config, Assignment lodGroup) {
        return Settings.LOD_GROUP
                .valueOf(lodGroup)
                .filter(name -> config.findGroup(name).isEmpty())
                .map(name -> noSuchGroup(config, name));
    }

    static String noSuchGroup(Config config, String name) {
        return "There is no group " + TextureGroup.PREFIX + ConfigProblems.excerpt(name) + "."
                + suggestGroup(name, config.groupNames());
    }

    /** Suggests groups with a similar name. The prefix is not compared, as it would make all short names look alike. */
    static String suggestGroup(String name, List<String> groupNames) {
        return Suggestions.didYouMean(Suggestions.nearest(name, groupNames).stream()
                .map(group -> TextureGroup.PREFIX + group)
                .toList());
    }

    private static void warnIfCut(Config config, Assignment asked, String limit, ConfigProblems problems) {
        Assignment used = config.assignment(asked.setting(), asked.owner());
        if (!used.value().equals(asked.value())) {
            problems.warn(asked.source(), used.key() + "=" + asked.text() + " is cut to " + used.text() + limit);
        }
    }

    /** Warns of a new group whose name looks like a mistyped built-in group. */
    private static void warnIfNearStockGroup(Assignment field, ConfigProblems problems) {
        List<String> stock =
                Defaults.groupKeys().stream().map(TextureGroup::withoutPrefix).toList();
        if (stock.stream().noneMatch(field.owner()::equalsIgnoreCase)) {
            String suggestion = suggestGroup(field.owner(), stock);
            if (!suggestion.isEmpty()) {
                problems.warn(
                        field.source(),
                        TextureGroup.PREFIX + field.owner() + " makes a new group that no texture is put in."
                                + suggestion);
            }
        }
    }
}
