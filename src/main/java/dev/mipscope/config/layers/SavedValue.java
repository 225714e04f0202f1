package dev.mipscope.config.layers;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One setting in a form that can be stored, and read by a later version.
 *
 * @param section its ini section without the glob, or {@code Group} for a group's field
 * @param owner the group or the glob, or empty
 */
public record SavedValue(String section, String owner, String key, String text) {
    /**
     * Returns all the values that decide a config, lowest precedence first. The defaults are included, because a later
     * version may change them.
     */
    public static List<SavedValue> of(Config config) {
        Map<SettingSlot, Assignment> latest = new LinkedHashMap<>();
        for (Assignment assignment : config.given()) {
            latest.remove(assignment.slot());
            latest.put(assignment.slot(), assignment);
        }
        return latest.values().stream()
                .map(each -> new SavedValue(
                        sectionOf(each.setting().scope()),
                        each.owner(),
                        each.setting().key(),
                        each.text()))
                .toList();
    }

    /** Parses saved values, skipping any key that this version does not have. */
    static List<Assignment> assignments(List<SavedValue> values) throws ConfigException {
        List<Assignment> assignments = new ArrayList<>();
        for (SavedValue value : values) {
            for (SettingScope scope : SettingScope.values()) {
                Optional<Setting<?>> setting =
                        sectionOf(scope).equals(value.section) ? Settings.find(scope, value.key) : Optional.empty();
                if (setting.isPresent()) {
                    assignments.add(Assignment.parse(setting.get(), value.owner, value.text, "the trace"));
                }
            }
        }
        return assignments;
    }

    private static String sectionOf(SettingScope scope) {
        return scope == SettingScope.GROUP ? "Group" : scope.section();
    }
}
