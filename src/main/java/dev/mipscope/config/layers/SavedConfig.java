package dev.mipscope.config.layers;

import dev.mipscope.base.FileKind;
import dev.mipscope.base.Units;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.Keys;
import dev.mipscope.config.Profile;
import dev.mipscope.config.ProfileSections;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.FileText;
import dev.mipscope.config.ini.IniLine;
import dev.mipscope.config.ini.IniParser;
import dev.mipscope.config.ini.IniSection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The text of an ini file that gives the same settings when it is read over the defaults.
 *
 * @param keys the full keys that the file sets
 * @param usesTypedGlobs whether SetTexture and SetObject set too many names to list, so that the file has the globs
 *     that the user typed instead
 */
public record SavedConfig(String text, List<String> keys, boolean usesTypedGlobs) {
    private static final String HEADING = "; What differs from Mipscope's defaults. Pass this file to --ini.";
    private static final Pattern COMMENT = Pattern.compile(";|#|//");
    private static final Pattern COMMENT_AFTER_HEADER = Pattern.compile("]\\s*+(?:;|#|//)");

    /**
     * Returns the kind of file that SaveConfig may replace. It may replace even a file that the run has loaded, because
     * what it saves includes all that the loaded files set.
     */
    public static FileKind kind(ConfigStack stack) {
        return new FileKind("a file as SaveConfig wrote it", file -> isSaved(file, stack), true);
    }

    /**
     * Writes the values that differ from the defaults.
     *
     * @param assignments what is set over the defaults, lowest precedence first
     * @param typed the sections for what the console set for textures and objects
     * @param profiles all that each profile sets, by its name
     */
    static SavedConfig of(
            List<Assignment> assignments,
            List<Assignment> typed,
            Map<String, List<Assignment>> profiles,
            boolean usesTypedGlobs) {
        List<Assignment> all = new ArrayList<>(assignments);
        all.addAll(typed);
        List<Assignment> kept = new ArrayList<>();
        Set<Setting<?>> keptSettings = new HashSet<>();
        Config defaults = Config.defaults();
        for (Assignment assignment : latest(all)) {
            if (assignment.setting().scope().isPerName()
                    ? mustSaveSection(assignment, keptSettings)
                    : mustSave(assignment, kept, defaults)) {
                kept.add(assignment);
                keptSettings.add(assignment.setting());
            }
        }
        StringBuilder text = new StringBuilder(
                HEADING + "\n\n[Configuration]\n" + BasedOnFiles.VERSION_KEY + "=" + BasedOnFiles.VERSION + "\n");
        write(kept, true, text);
        List<String> keys = new ArrayList<>(kept.stream().map(Assignment::key).toList());
        profiles.forEach((name, values) -> {
            String header = "[Profile " + quoted(name) + "]";
            List<Assignment> inProfile = latest(values);
            write(inProfile, false, text.append('\n').append(header).append('\n'));
            inProfile.forEach(assignment -> keys.add(header + " " + assignment.key()));
        });
        return new SavedConfig(text.toString(), keys, usesTypedGlobs);
    }

    /**
     * Keeps the last value of each key. {@code sg.TextureQuality} is left out, as the values of the section that it
     * chose are saved.
     */
    private static List<Assignment> latest(List<Assignment> all) {
        Map<SettingSlot, Assignment> latest = new LinkedHashMap<>();
        for (Assignment assignment : all) {
            // Among globs the later wins, so a repeated one moves to the end.
            if (assignment.setting().scope().isPerName()) {
                latest.remove(assignment.slot());
            }
            latest.put(assignment.slot(), assignment);
        }
        latest.remove(new SettingSlot(Settings.TEXTURE_QUALITY, ""));
        return List.copyOf(latest.values());
    }

    /** Returns whether the text is within the size limit of an ini file. */
    boolean isReadable() {
        return text.getBytes(StandardCharsets.UTF_8).length <= FileText.MAX_MEGABYTES * Units.MB;
    }

    /**
     * Returns whether SaveConfig wrote a file. Its values may have been edited since, but it must have gained nothing
     * that saving again would drop, such as a comment.
     */
    private static boolean isSaved(Path file, ConfigStack stack) {
        String text;
        try {
            text = FileText.read(file).decode();
        } catch (ConfigException e) {
            return false;
        }
        return text.lines().findFirst().orElse("").equals(HEADING)
                && text.lines().skip(1).noneMatch(SavedConfig::hasComment)
                && IniParser.parse(file.toString(), text, new ConfigProblems()).stream()
                        .allMatch(section -> isOurSection(section, stack) && holdsOnlyOurKeys(section));
    }

    private static boolean hasComment(String line) {
        return (line.startsWith("[") ? COMMENT_AFTER_HEADER : COMMENT)
                .matcher(line)
                .find();
    }

    /** Returns whether saving would write a section again. A profile's is written only if this run has read it. */
    private static boolean isOurSection(IniSection section, ConfigStack stack) {
        String word = section.name().split("\\s+", 2)[0];
        return word.isEmpty()
                || section.isConfiguration()
                || ProfileSections.header(section.name())
                        .filter(header -> header.kind() == Profile.Kind.PLAIN && stack.savesProfile(header.name()))
                        .isPresent()
                || Stream.of(SettingScope.values())
                        .anyMatch(scope -> scope.section().equalsIgnoreCase(word));
    }

    private static boolean holdsOnlyOurKeys(IniSection section) {
        return section.lines().stream()
                .map(IniLine::key)
                .allMatch(key -> Keys.find(key).isPresent()
                        || key.equalsIgnoreCase(BasedOnFiles.VERSION_KEY)
                        || Settings.find(Settings.perName(), key).isPresent());
    }

    /**
     * Returns whether to save a key of textures or objects. Even its default is saved where it may override an earlier
     * section or the model's own choice.
     */
    private static boolean mustSaveSection(Assignment assignment, Set<Setting<?>> earlier) {
        Setting<?> setting = assignment.setting();
        return !assignment.value().equals(Defaults.of(setting).value())
                || setting.equals(Settings.CINEMATIC_MIPS)
                || earlier.contains(setting);
    }

    /** Returns whether to save a setting of the whole program or a group's field. */
    private static boolean mustSave(Assignment assignment, List<Assignment> earlier, Config defaults) {
        Setting<?> setting = assignment.setting();
        Assignment stock = defaults.values().get(assignment.slot());
        if (stock != null) {
            return !assignment.value().equals(stock.value());
        }
        // A user-defined group needs at least one saved field in order to exist.
        return !assignment.value().equals(Defaults.of(setting).value())
                || earlier.stream()
                        .noneMatch(other -> other.setting().scope() == SettingScope.GROUP
                                && other.owner().equalsIgnoreCase(assignment.owner()));
    }

    private static void write(List<Assignment> assignments, boolean withHeaders, StringBuilder text) {
        String header = "";
        for (SettingScope scope : SettingScope.values()) {
            List<Assignment> inScope = assignments.stream()
                    .filter(assignment -> assignment.setting().scope() == scope)
                    .toList();
            for (List<Assignment> line : scope == SettingScope.GROUP ? byGroup(inScope) : singly(inScope)) {
                String next = scope.section()
                        + (scope.isPerName() ? " " + quoted(line.get(0).owner()) : "");
                if (withHeaders && !next.equals(header)) {
                    text.append("\n[").append(next).append("]\n");
                    header = next;
                }
                text.append(lineOf(line)).append('\n');
            }
        }
    }

    /** Spells one line of the file, which is either one value or all the saved fields of one group. */
    private static String lineOf(List<Assignment> line) {
        String pairs = line.stream()
                .map(each -> each.setting().key() + "=" + each.text())
                .collect(Collectors.joining(","));
        Assignment first = line.get(0);
        return first.setting().scope() == SettingScope.GROUP
                ? TextureGroup.PREFIX + first.owner() + "=(" + pairs + ")"
                : pairs;
    }

    private static List<List<Assignment>> byGroup(List<Assignment> fields) {
        return List.copyOf(fields.stream()
                .collect(Collectors.groupingBy(field -> field.slot().owner(), LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static List<List<Assignment>> singly(List<Assignment> assignments) {
        return assignments.stream().map(List::of).toList();
    }

    /** Quotes a name that starts with a quote, because reading a header strips one pair. */
    private static String quoted(String glob) {
        return glob.startsWith("\"") ? '"' + glob + '"' : glob;
    }
}
