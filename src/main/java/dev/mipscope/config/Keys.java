package dev.mipscope.config;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.IniParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Parses the keys that files, {@code --set}, {@code Get} and {@code Set} all share. */
public final class Keys {
    /** What a key names: one setting, or a whole texture group. */
    public sealed interface Target {
        SettingScope scope();

        /** Returns the group's name or the section's glob, or "" for a setting of the whole program. */
        String owner();
    }

    /** A key that names one value, and not a whole group. */
    public sealed interface OneValue extends Target {
        Setting<?> setting();

        @Override
        default SettingScope scope() {
            return setting().scope();
        }
    }

    /** A setting under its own key. */
    public record Single(Setting<?> setting, String owner) implements OneValue {}

    /** A setting under the name of one of Unreal's console variables, whose values are read as Unreal reads them. */
    public record Alias(Setting<?> setting) implements OneValue {
        @Override
        public String owner() {
            return "";
        }
    }

    /** A texture group, whose value lists its fields in brackets. */
    record WholeGroup(String owner) implements Target {
        @Override
        public SettingScope scope() {
            return SettingScope.GROUP;
        }
    }

    private Keys() {}

    public static Optional<Target> find(String key) {
        if (!TextureGroup.hasPrefix(key)) {
            return Settings.find(Settings.all(), key)
                    .<Target>map(setting -> new Single(setting, ""))
                    .or(() -> UnrealKeys.find(key).map(Alias::new));
        }
        String[] parts = TextureGroup.withoutPrefix(key).split("\\.", 2);
        if (!ValueType.isGroupName(parts[0])) {
            return Optional.empty();
        }
        return parts.length == 1
                ? Optional.of(new WholeGroup(parts[0]))
                : Settings.find(SettingScope.GROUP, parts[1]).map(field -> new Single(field, parts[0]));
    }

    /** Parses a value. What is invalid is added to {@code problems} and gives no assignment. */
    public static List<Assignment> parse(Target target, String text, String source, ConfigProblems problems) {
        return parse(target, text, source, false, problems);
    }

    /** Parses a value. With {@code inFile}, one that is invalid here but that Unreal would accept is only a warning. */
    static List<Assignment> parse(Target target, String text, String source, boolean inFile, ConfigProblems problems) {
        try {
            if (target instanceof Single single) {
                if (inFile && UnrealLines.isAcceptedByUnreal(single.setting(), text)) {
                    return UnrealLines.parseLeniently(single.setting(), single.owner(), text, source, problems);
                }
                return List.of(Assignment.parse(single.setting(), single.owner(), text, source));
            }
            return target instanceof Alias alias
                    ? UnrealKeys.parse(alias.setting(), text, source)
                    : parseGroup(target.owner(), text, source, inFile, problems);
        } catch (ConfigException e) {
            problems.error(source, e);
            return List.of();
        }
    }

    /**
     * Reports an unknown key: as a likely typo if it is close to a known one, and otherwise as a key of Unreal's that
     * has no effect here.
     */
    public static void reportUnknown(String source, String key, List<String> known, ConfigProblems problems) {
        reportUnknown(source, key, known, false, problems);
    }

    /**
     * Reports an unknown key. With {@code inStreamingSection}, the summary of ignored keys lists it among those that
     * concern streaming, whatever its name.
     */
    static void reportUnknown(
            String source, String key, List<String> known, boolean inStreamingSection, ConfigProblems problems) {
        String suggestion = Suggestions.didYouMean(key, known);
        if (suggestion.isEmpty()) {
            problems.ignore(source, key, inStreamingSection);
        } else {
            problems.warn(source, "there is no key " + key + "." + suggestion);
        }
    }

    private static List<Assignment> parseGroup(
            String group, String text, String source, boolean inFile, ConfigProblems problems) throws ConfigException {
        // Unreal looks for each field's name in the line, whatever stands around it.
        BiConsumer<String, String> fault = inFile ? problems::warn : problems::error;
        String inner = text.replaceAll("^\\(|\\)$", "");
        if (!text.startsWith("(") || !text.endsWith(")")) {
            String message = TextureGroup.PREFIX + group + "=" + ConfigProblems.excerpt(text)
                    + " is not valid: expected fields in brackets, such as (MaxLODSize=1024,LODBias=1).";
            if (!inFile) {
                throw new ConfigException(message);
            }
            problems.warn(source, message + " The fields that it has are read.");
            inner = text.replaceAll("^\\(|\\).*", "");
        }
        List<Setting<?>> fields = Settings.in(SettingScope.GROUP);
        List<Assignment> assignments = new ArrayList<>();
        // A comma before a digit is a decimal comma, and stays in the value so that the error can name it.
        for (String field : inner.split(",(?!\\d)", -1)) {
            String[] pair = field.split("=", 2);
            String key = pair[0].strip();
            Optional<Setting<?>> setting = Settings.find(fields, key);
            if (setting.isPresent()) {
                String value = pair.length == 2 ? IniParser.unquote(pair[1]) : "";
                assignments.addAll(parse(new Single(setting.get(), group), value, source, inFile, problems));
            } else if (pair.length == 2) {
                reportUnknown(source, key, Settings.keys(fields), problems);
            } else if (!key.isEmpty()) {
                fault.accept(source, "expected Field=Value in a group, not " + ConfigProblems.excerpt(key) + ".");
            }
        }
        return assignments;
    }
}
