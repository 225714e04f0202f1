package dev.mipscope.config.layers;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.NameRules;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.Glob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns the values that SetTexture and SetObject set into the sections of a saved file. It remembers the globs that
 * picked those names, as a large scene has more names than an ini file has room for. Owned by the frame thread.
 */
final class TypedSections {
    /** A character that would end a section's header or be trimmed from it. */
    private static final Pattern UNWRITABLE = Pattern.compile(
            "[\\p{Cntrl}\\u00A0\\uFEFF]|](?=\\s*(?:;|#|//))|^[\\p{javaWhitespace}\"]|[\\p{javaWhitespace}\"]\\z");

    /** The globs that were typed, oldest first. */
    private final Map<SettingSlot, Assignment> globs = new LinkedHashMap<>();

    /**
     * Remembers the word with which the user picked several names. That is a glob, the name of their node, or a part of
     * each name. It is "" for a host, which names them exactly.
     */
    void remember(String typed, List<String> names, Assignment assignment) {
        if (names.size() > 1 && !typed.isEmpty()) {
            boolean isNode = Stream.of(typed, typed + "#*")
                    .anyMatch(glob -> Glob.of(glob).matches(names.get(0)));
            boolean isWholeName =
                    Glob.isPattern(typed) || (isNode && assignment.setting().scope() == SettingScope.OBJECT);
            Assignment section = section(isWholeName ? typed : "*" + typed + "*", assignment);
            globs.remove(section.slot());
            globs.put(section.slot(), section);
        }
    }

    /** Returns one section for each typed name, to follow all others. */
    static List<Assignment> byName(Map<Setting<?>, Map<String, Assignment>> typed) {
        List<Assignment> sections = new ArrayList<>();
        for (Setting<?> setting : Settings.perName()) {
            typed.getOrDefault(setting, Map.of()).entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(each -> sections.add(exactSection(each.getKey(), each.getValue())));
        }
        return sections;
    }

    /**
     * Returns the typed globs, and then a section for each name to which the globs alone would give the wrong value.
     *
     * @param earlier the assignments that the sections will follow
     * @param present the names of the textures and the objects that are loaded
     */
    List<Assignment> byGlob(
            List<Assignment> earlier,
            Map<Setting<?>, Map<String, Assignment>> typed,
            Map<SettingScope, Collection<String>> present) {
        List<Assignment> sections = new ArrayList<>(globs.values());
        List<Assignment> withGlobs =
                Stream.concat(earlier.stream(), sections.stream()).toList();
        for (Setting<?> setting : Settings.perName()) {
            Map<String, Assignment> byName = typed.get(setting);
            if (byName != null) {
                NameRules now = new NameRules(setting, earlier, byName);
                NameRules saved = new NameRules(setting, withGlobs, Map.of());
                Stream<String> untyped = present.getOrDefault(setting.scope(), List.of()).stream()
                        .filter(name -> !byName.containsKey(name));
                Stream.concat(byName.keySet().stream(), untyped)
                        .filter(name ->
                                !now.find(name).value().equals(saved.find(name).value()))
                        .sorted()
                        .forEach(name -> sections.add(exactSection(name, now.find(name))));
            }
        }
        return sections;
    }

    private static Assignment exactSection(String name, Assignment assignment) {
        return section(name.replace('*', '?'), assignment);
    }

    private static Assignment section(String glob, Assignment assignment) {
        return new Assignment(assignment.setting(), UNWRITABLE.matcher(glob).replaceAll("?"), assignment.value(), "");
    }
}
