package dev.mipscope.config;

import dev.mipscope.base.FileKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The text of an ini file that gives the same settings when it is read over the defaults.
 *
 * @param keys the full keys that the file sets
 */
public record SavedConfig(String text, List<String> keys) {
    /** What is saved includes all that the loaded files set, so it may replace one of those that was itself saved. */
    public static final FileKind KIND = new FileKind("a file as SaveConfig wrote it", SavedConfig::isSaved, true);

    private static final String HEADING = "; What differs from Mipscope's defaults. Pass this file to --ini.";
    private static final Pattern COMMENT = Pattern.compile(";|#|//");
    private static final Pattern COMMENT_AFTER_HEADER = Pattern.compile("]\\s*+(?:;|#|//)");

    /**
     * Writes the values that differ from the defaults.
     *
     * @param assignments what is set over the defaults, lowest precedence first
     * @param typed what the console set for exact texture and object names
     */
    static SavedConfig of(List<Assignment> assignments, Map<Setting<?>, Map<String, Assignment>> typed) {
        List<Assignment> all = new ArrayList<>(assignments);
        for (Scope scope : List.of(Scope.TEXTURE, Scope.OBJECT)) {
            for (Setting<?> setting : Settings.in(scope)) {
                typed.getOrDefault(setting, Map.of()).entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .forEach(each -> all.add(new Assignment(
                                setting, globFor(each.getKey()), each.getValue().value(), "")));
            }
        }
        Map<Slot, Assignment> latest = new LinkedHashMap<>();
        for (Assignment assignment : all) {
            // Among globs the later wins, so a repeated one moves to the end.
            if (assignment.setting().scope().isPerName()) {
                latest.remove(assignment.slot());
            }
            latest.put(assignment.slot(), assignment);
        }
        List<Assignment> kept = new ArrayList<>();
        Config defaults = Config.defaults();
        for (Assignment assignment : latest.values()) {
            if (mustSave(assignment, kept, defaults)) {
                kept.add(assignment);
            }
        }
        return new SavedConfig(write(kept), kept.stream().map(Assignment::key).toList());
    }

    /** Values may have been edited since, but nothing added that saving again would drop, such as a comment. */
    private static boolean isSaved(Path file) {
        String text;
        try {
            text = FileText.read(file).decode();
        } catch (ConfigException e) {
            return false;
        }
        return text.lines().findFirst().orElse("").equals(HEADING)
                && text.lines().skip(1).noneMatch(SavedConfig::hasComment)
                && IniParser.parse(file.toString(), text, new Problems()).stream()
                        .allMatch(section -> isOurSection(section) && holdsOnlyOurKeys(section));
    }

    private static boolean hasComment(String line) {
        return (line.startsWith("[") ? COMMENT_AFTER_HEADER : COMMENT)
                .matcher(line)
                .find();
    }

    private static boolean isOurSection(IniSection section) {
        String word = section.name().split("\\s+", 2)[0];
        return word.isEmpty()
                || section.isConfiguration()
                || Stream.of(Scope.values()).anyMatch(scope -> scope.section().equalsIgnoreCase(word));
    }

    private static boolean holdsOnlyOurKeys(IniSection section) {
        return section.lines().stream()
                .map(IniLine::key)
                .allMatch(key -> Keys.find(key).isPresent()
                        || key.equalsIgnoreCase(BasedOnFiles.VERSION_KEY)
                        || Settings.find(Settings.in(Scope.TEXTURE), key).isPresent()
                        || Settings.find(Settings.in(Scope.OBJECT), key).isPresent());
    }

    private static boolean mustSave(Assignment assignment, List<Assignment> earlier, Config defaults) {
        Setting<?> setting = assignment.setting();
        if (setting.scope().isPerName()) {
            // A default value is still saved where it may override an earlier section or the model's own choice.
            return !assignment.value().equals(Defaults.of(setting).value())
                    || setting.equals(Settings.CINEMATIC_MIPS)
                    || earlier.stream().anyMatch(other -> other.setting().equals(setting));
        }
        Assignment stock = defaults.values().get(assignment.slot());
        if (stock != null) {
            return !assignment.value().equals(stock.value());
        }
        // A user-defined group needs at least one saved field in order to exist.
        return !assignment.value().equals(Defaults.of(setting).value())
                || earlier.stream()
                        .noneMatch(other -> other.setting().scope() == Scope.GROUP
                                && other.owner().equalsIgnoreCase(assignment.owner()));
    }

    private static String write(List<Assignment> assignments) {
        StringBuilder text = new StringBuilder(
                HEADING + "\n\n[Configuration]\n" + BasedOnFiles.VERSION_KEY + "=" + BasedOnFiles.VERSION + "\n");
        String header = "";
        for (Scope scope : Scope.values()) {
            List<Assignment> inScope = assignments.stream()
                    .filter(assignment -> assignment.setting().scope() == scope)
                    .toList();
            for (List<Assignment> line : scope == Scope.GROUP ? byGroup(inScope) : singly(inScope)) {
                String next = scope.section()
                        + (scope.isPerName() ? " " + quoted(line.get(0).owner()) : "");
                if (!next.equals(header)) {
                    text.append("\n[").append(next).append("]\n");
                    header = next;
                }
                String pairs = line.stream()
                        .map(each -> each.setting().key() + "=" + each.text())
                        .collect(Collectors.joining(","));
                text.append(
                                scope == Scope.GROUP
                                        ? TextureGroup.PREFIX + line.get(0).owner() + "=(" + pairs + ")"
                                        : pairs)
                        .append('\n');
            }
        }
        return text.toString();
    }

    private static List<List<Assignment>> byGroup(List<Assignment> fields) {
        return List.copyOf(fields.stream()
                .collect(Collectors.groupingBy(field -> field.slot().owner(), LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static List<List<Assignment>> singly(List<Assignment> assignments) {
        return assignments.stream().map(List::of).toList();
    }

    /**
     * Makes a glob for an exact name, with {@code ?} for each character that would end the header, act as a wildcard or
     * be trimmed away.
     */
    private static String globFor(String exactName) {
        return exactName.replaceAll("[*\\p{Cntrl}\\u00A0\\uFEFF]|](?=\\s*(?:;|#|//))|^[\\s\"]|[\\s\"]$", "?");
    }

    private static String quoted(String glob) {
        return glob.startsWith("\"") ? '"' + glob + '"' : glob;
    }
}
