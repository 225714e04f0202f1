package dev.mipscope.config;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.Glob;
import dev.mipscope.config.ini.IniLine;
import dev.mipscope.config.ini.IniLine.Operator;
import dev.mipscope.config.ini.IniParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the lines that Unreal Engine 4 and 5 write: console variables, a device profile's {@code CVars}, and
 * {@code TextureLODGroups}. Unreal refuses no value, so nothing here is an error.
 */
final class UnrealLines {
    private static final String GROUPS = "TextureLODGroups";

    /**
     * The keys whose console variables are applied. Unreal has a {@code CVars_...} key for each bucket of device
     * memory. {@code CVars_Default} is for the usual amount, and the other buckets are left out.
     */
    private static final Pattern VARIABLES = Pattern.compile("(?i)CVars(_Default)?");

    private static final Pattern ANY_BUCKET = Pattern.compile("(?i)CVars(_\\w++)?");
    private static final Pattern STREAMING_VARIABLE = Pattern.compile("(?i)r\\.(Streaming\\..+|MipMapLODBias)");

    private static final List<Setting<?>> GROUP_FIELDS = List.of(
            Settings.MIN_LOD_SIZE,
            Settings.MAX_LOD_SIZE,
            Settings.GROUP_LOD_BIAS,
            Settings.NUM_STREAMED_MIPS,
            Settings.MIN_MAG_FILTER,
            Settings.MIP_FILTER);

    /** The keys that take any number in Unreal, and have a narrower range here. */
    private static final Set<Setting<?>> ANY_NUMBER_IN_UNREAL = Set.of(
            Settings.MAX_ANISOTROPY,
            Settings.MAX_MULTI_SAMPLES,
            Settings.MIN_TEXTURE_RESIDENT_MIP_COUNT,
            Settings.MEMORY_MARGIN,
            Settings.MIN_EVICT_SIZE,
            Settings.LOAD_MAP_TIME_LIMIT,
            Settings.LIGHTMAP_STREAMING_FACTOR,
            Settings.SHADOWMAP_STREAMING_FACTOR,
            Settings.BOOST_PLAYER_TEXTURES,
            Settings.USE_TEXTURE_STREAMING,
            Settings.USE_DYNAMIC_STREAMING,
            Settings.USE_VSYNC);

    private UnrealLines() {}

    /**
     * Returns what a line sets, which may be an empty list. The Optional is empty if it is not one of Unreal's lines.
     */
    static Optional<List<Assignment>> read(IniLine line, ConfigProblems problems) {
        String text = line.operator() == Operator.CLEAR ? "" : line.value().orElse("");
        if (line.hasKey(GROUPS)) {
            return Optional.of(text.isEmpty() ? List.of() : group(text, line.source(), problems));
        }
        String[] pair = text.split("=", 2);
        String name = pair[0].strip();
        if (VARIABLES.matcher(line.key()).matches()) {
            String value = pair.length == 2 ? IniParser.unquote(pair[1]) : "";
            Optional<List<Assignment>> assignments = variable(name, value, line.source(), problems);
            if (assignments.isPresent()) {
                return assignments;
            }
        }
        if (ANY_BUCKET.matcher(line.key()).matches()) {
            if (Keys.find(name).isPresent()) {
                problems.ignore(line.source(), line.key() + "=" + name, true);
            }
            return Optional.of(List.of());
        }
        return line.operator() == Operator.CLEAR && UnrealKeys.isAlias(line.key())
                ? Optional.of(List.of())
                : variable(line.key(), text, line.source(), problems);
    }

    /**
     * Returns whether Unreal would take this value for a key of the same name, though it may be invalid here. A number
     * with a comma stays an error, as it is ambiguous. So does a negative pool size, except -1, with which Unreal
     * chooses the size itself.
     */
    static boolean isAcceptedByUnreal(Setting<?> setting, String text) {
        if (GROUP_FIELDS.contains(setting)) {
            return !Setting.hasComma(text);
        }
        return ValueType.parseNumber(text, "")
                .filter(number -> setting.equals(Settings.POOL_SIZE)
                        ? number >= 0 || number == -1
                        : ANY_NUMBER_IN_UNREAL.contains(setting))
                .isPresent();
    }

    /** Parses a value. One that is not valid gets a warning, and gives way to the nearest number or to the default. */
    static List<Assignment> parseLeniently(
            Setting<?> setting, String owner, String text, String source, ConfigProblems problems) {
        try {
            return List.of(Assignment.parse(setting, owner, text, source));
        } catch (ConfigException e) {
            Optional<Assignment> used =
                    substitute(setting, owner, text).map(value -> new Assignment(setting, owner, value, source));
            String outcome =
                    used.map(each -> " It is read as " + each.text() + ".").orElse(" The line is ignored.");
            problems.warn(source, e.getMessage() + outcome);
            return used.stream().toList();
        }
    }

    /** Returns the valid value that is nearest to an invalid text, or else, for a group's field, its default. */
    private static Optional<Object> substitute(Setting<?> setting, String owner, String text) {
        Optional<Object> nearest = ValueType.leadingNumber(text)
                // The nearest valid value would make every texture one texel, or lift the pool's limit.
                .filter(number -> !(setting.equals(Settings.MAX_LOD_SIZE) && number < 1))
                .filter(number -> !(setting.equals(Settings.POOL_SIZE) && number < 0))
                .flatMap(setting::nearest);
        return nearest.isPresent() || owner.isEmpty()
                ? nearest
                : Optional.of(Defaults.ofGroup(setting, owner).value());
    }

    /**
     * Returns what one of Unreal's console variables sets, which may be an empty list. The Optional is empty if the
     * name is not a console variable's.
     */
    private static Optional<List<Assignment>> variable(
            String name, String text, String source, ConfigProblems problems) {
        Optional<Setting<?>> setting = UnrealKeys.find(name);
        if (setting.isPresent()) {
            try {
                return Optional.of(UnrealKeys.parse(setting.get(), text, source));
            } catch (ConfigException e) {
                return Optional.of(parseLeniently(setting.get(), "", text, source, problems));
            }
        }
        if (!UnrealKeys.isVariable(name)) {
            return Optional.empty();
        }
        // Unreal has thousands of variables, and some differ from ours only by a word, as r.VT.MaxAnisotropy does.
        List<String> alike = UnrealKeys.names().stream()
                .filter(known -> Math.abs(known.length() - name.length()) <= 1)
                .toList();
        if (!Suggestions.nearest(name, alike).isEmpty()
                || STREAMING_VARIABLE.matcher(name).matches()) {
            Keys.reportUnknown(source, name, alike, problems);
        }
        return Optional.of(List.of());
    }

    /** Reads one entry of {@code TextureLODGroups}. As in Unreal it replaces the whole group, and inherits no field. */
    private static List<Assignment> group(String text, String source, ConfigProblems problems) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : text.replaceAll("^\\(|\\)[^)]*+$", "").split(",", -1)) {
            String[] pair = field.split("=", 2);
            String key = pair[0].strip();
            if (pair.length < 2) {
                continue;
            }
            fields.put(Glob.fold(key), IniParser.unquote(pair[1]));
            if (!key.equalsIgnoreCase("Group")
                    && Settings.find(SettingScope.GROUP, key).isEmpty()) {
                problems.ignore(source, key, false);
            }
        }
        // Unreal's editor leaves out a field that has its default, and the default group is World.
        String name = TextureGroup.withoutPrefix(fields.getOrDefault(Glob.fold("Group"), TextureGroup.WORLD));
        if (!text.startsWith("(") || !ValueType.isGroupName(name)) {
            problems.warn(
                    source, "expected " + GROUPS + "=(Group=TEXTUREGROUP_Name,Field=Value,...). The line is ignored.");
            return List.of();
        }
        if (text.indexOf(')') < 0) {
            problems.warn(
                    source,
                    "the entry for " + TextureGroup.PREFIX + name
                            + " has no closing bracket. Only the fields on its own line are read.");
        }
        List<Assignment> assignments = new ArrayList<>();
        for (Setting<?> field : Settings.in(SettingScope.GROUP)) {
            String value = fields.get(Glob.fold(field.key()));
            if (value != null) {
                assignments.addAll(parseLeniently(field, name, value, source, problems));
            } else if (GROUP_FIELDS.contains(field)) {
                assignments.add(new Assignment(
                        field, name, Defaults.ofGroup(field, name).value(), source));
            }
        }
        return assignments;
    }
}
