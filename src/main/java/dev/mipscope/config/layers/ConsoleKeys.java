package dev.mipscope.config.layers;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Keys;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.UnrealKeys;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.Glob;
import dev.mipscope.config.ini.IniParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The keys of {@code --set}, {@code Get} and {@code Set}, which come without a section. Immutable. */
public final class ConsoleKeys {
    private final Config config;

    ConsoleKeys(Config config) {
        this.config = config;
    }

    public List<String> all() {
        List<String> keys = new ArrayList<>(Settings.keys(Settings.all()));
        for (String group : config.groupNames()) {
            keys.add(TextureGroup.PREFIX + group);
            Settings.in(SettingScope.GROUP).forEach(field -> keys.add(TextureGroup.PREFIX + group + "." + field.key()));
        }
        return keys;
    }

    /** Finds a key. The {@code TEXTUREGROUP_} prefix may be left out for a group that exists. */
    public Optional<Keys.Target> find(String key) {
        return Keys.find(key)
                .or(() -> Keys.find(TextureGroup.PREFIX + key)
                        .filter(target -> config.findGroup(target.owner()).isPresent()));
    }

    /**
     * Finds a key to set. Setting an unknown texture group creates it, but this throws if the key is a single field and
     * the group's name looks like a typo.
     */
    private Keys.Target toSet(String key) throws ConfigException {
        Keys.Target target = find(key).orElseThrow(() -> unknown(key));
        String group = target.owner();
        if (target instanceof Keys.Single
                && isUnknownGroup(group)
                && !Suggestions.nearest(group, config.groupNames()).isEmpty()) {
            throw new ConfigException(CrossChecks.noSuchGroup(config, group));
        }
        return target;
    }

    /** Describes a setting, a group ({@code TEXTUREGROUP_World}) or a field ({@code TEXTUREGROUP_World.LODBias}). */
    public KeyInfo lookup(String key) throws ConfigException {
        Keys.Target target = find(key).orElseThrow(() -> unknown(key));
        String group = target.owner();
        if (isUnknownGroup(group)) {
            throw new ConfigException(CrossChecks.noSuchGroup(config, group));
        }
        return target instanceof Keys.OneValue value
                ? describe(config.assignment(value.setting(), group))
                : describeGroup(group);
    }

    /** Returns completions for a key's value; none for a number or an unknown key. */
    public List<String> valueCandidates(String key) {
        return find(key).orElse(null) instanceof Keys.OneValue value
                ? value.setting().candidates()
                : List.of();
    }

    /** Returns completions for the value of a texture's or an object's setting. */
    public List<String> valueCandidates(Setting<?> setting) {
        List<String> candidates = new ArrayList<>(setting.candidates());
        if (setting.equals(Settings.LOD_GROUP)) {
            config.groupNames().forEach(name -> candidates.add(TextureGroup.PREFIX + name));
        }
        return candidates;
    }

    /** Parses a typed key and its value. An unknown key throws, and a bad value is added to {@code problems}. */
    List<Assignment> parse(String key, String value, String source, ConfigProblems problems) throws ConfigException {
        return Keys.parse(toSet(key.strip()), IniParser.unquote(value), source, problems);
    }

    private boolean isUnknownGroup(String group) {
        return !group.isEmpty() && config.findGroup(group).isEmpty();
    }

    private static KeyInfo describe(Assignment assignment) {
        Setting<?> setting = assignment.setting();
        return new KeyInfo(
                assignment.key(), assignment.plainValue(), assignment.source(), setting.unit(), setting.description());
    }

    private KeyInfo describeGroup(String group) {
        List<Assignment> fields = Settings.in(SettingScope.GROUP).stream()
                .map(field -> config.assignment(field, group))
                .toList();
        return new KeyInfo(
                TextureGroup.PREFIX + config.group(group).name(),
                fields.stream()
                        .map(field -> field.setting().key() + "=" + field.text())
                        .collect(Collectors.joining(",", "(", ")")),
                fields.stream().map(Assignment::source).distinct().collect(Collectors.joining("; ")),
                "",
                "The size limits and filters of the textures in this group.");
    }

    private ConfigException unknown(String key) {
        String hint = Suggestions.didYouMean(key, all());
        if (Settings.find(SettingScope.GROUP, key).isPresent()) {
            hint = " A group's field is written as in " + TextureGroup.PREFIX + TextureGroup.WORLD + "." + key + ".";
        } else if (Settings.find(SettingScope.TEXTURE, key).isPresent()) {
            hint = " It is set for each texture, with SetTexture or in " + SettingScope.TEXTURE.header() + ".";
        } else if (Settings.find(SettingScope.OBJECT, key).isPresent()) {
            hint = " It is set for each object, with SetObject or in " + SettingScope.OBJECT.header() + ".";
        } else if (UnrealKeys.isVariable(key)) {
            hint = Suggestions.didYouMean(key, UnrealKeys.names())
                    + " Get r.* lists Unreal's variables that have an effect here.";
        } else if (hint.isEmpty() && key.length() >= 3) {
            List<String> containing = Settings.keys(Settings.all()).stream()
                    .filter(known -> Glob.fold(known).contains(Glob.fold(key)))
                    .toList();
            hint = containing.isEmpty()
                    ? Suggestions.didYouMean(key, UnrealKeys.names())
                    : Suggestions.didYouMean(containing);
        }
        return new ConfigException("Unknown setting " + ConfigProblems.excerpt(key) + "." + hint);
    }
}
