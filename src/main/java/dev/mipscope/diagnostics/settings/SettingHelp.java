package dev.mipscope.diagnostics.settings;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.Keys;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.UnrealKeys;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.command.Candidate;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.command.SettingNames;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells the console which words are settings, and explains each for {@code Help KEY}. */
public final class SettingHelp implements SettingNames {
    /** A setting to explain. {@code group} names the texture group that it is a field of, and is otherwise empty. */
    private record Subject(Setting<?> setting, String group) {}

    private final ConfigStack stack;

    public SettingHelp(ConfigStack stack) {
        this.stack = stack;
    }

    /** Also accepts words that only look like keys, since Get and Set have the better error message for them. */
    @Override
    public boolean isKey(String word) {
        return stack.keys().find(word).isPresent()
                || UnrealKeys.isVariable(word)
                || ownedSettings(word).findAny().isPresent();
    }

    /** Offers the fields of a group only once a full stop has been typed, as they outnumber all other keys. */
    @Override
    public Collection<Candidate> candidates(String typed) {
        return Stream.concat(stack.keys().all().stream(), UnrealKeys.names().stream())
                .filter(key -> typed.contains(".") || !key.startsWith(TextureGroup.PREFIX) || !key.contains("."))
                .map(key -> new Candidate(
                        key,
                        isWholeGroup(key)
                                ? "A texture group"
                                : subjects(key).get(0).setting().description()))
                .toList();
    }

    @Override
    public Optional<Result> explain(String key) throws CommandException {
        List<Subject> subjects = subjects(key);
        if (subjects.isEmpty() && UnrealKeys.isVariable(key)) {
            throw new CommandException(key + " has no effect here." + Suggestions.didYouMean(key, UnrealKeys.names())
                    + " Get r.* lists Unreal's variables that have one.");
        }
        if (subjects.isEmpty()) {
            return Optional.empty();
        }
        Text text = new Text();
        List<JsonFields> explained = new ArrayList<>();
        subjects.forEach(subject -> explained.add(explain(subject, text)));
        return Optional.of(Result.of(new JsonFields().putAll(explained.get(0)).put("settings", explained), text));
    }

    /**
     * Returns the settings that a key may mean. There are several for a whole group, and for a name that more than one
     * section has, such as LODBias or Compression. A global setting comes first.
     */
    private List<Subject> subjects(String key) {
        Keys.Target target = stack.keys().find(key).orElse(null);
        Stream<Subject> owned = ownedSettings(key).map(setting -> new Subject(setting, ""));
        if (target == null) {
            return owned.toList();
        }
        String group = target.owner();
        if (!group.isEmpty() && stack.current().findGroup(group).isEmpty()) {
            return List.of();
        }
        if (target instanceof Keys.Alias alias) {
            return List.of(new Subject(alias.setting(), ""));
        }
        if (target instanceof Keys.Single single) {
            return Stream.concat(Stream.of(new Subject(single.setting(), group)), owned)
                    .toList();
        }
        return Settings.in(SettingScope.GROUP).stream()
                .map(field -> new Subject(field, group))
                .toList();
    }

    private static boolean isWholeGroup(String key) {
        return key.startsWith(TextureGroup.PREFIX) && !key.contains(".");
    }

    /** Returns the settings of this name that belong to a group, a texture or an object. */
    private static Stream<Setting<?>> ownedSettings(String key) {
        return Stream.of(SettingScope.GROUP, SettingScope.TEXTURE, SettingScope.OBJECT)
                .flatMap(scope -> Settings.find(scope, key).stream());
    }

    private JsonFields explain(Subject subject, Text text) {
        Setting<?> setting = subject.setting();
        SettingScope scope = setting.scope();
        boolean hasOneValue = !scope.isPerName()
                && (scope != SettingScope.GROUP || !subject.group().isEmpty());
        Optional<Assignment> now =
                hasOneValue ? Optional.of(stack.current().assignment(setting, subject.group())) : Optional.empty();
        Assignment stock = Defaults.ofGroup(setting, subject.group());
        String key = now.map(Assignment::key).orElse(setting.key());
        List<String> aliases = UnrealKeys.names().stream()
                .filter(name -> !name.equals(key) && UnrealKeys.find(name).equals(Optional.of(setting)))
                .toList();

        text.heading(key + (hasOneValue ? "" : scope == SettingScope.GROUP ? ", of a group" : ", in " + scope.header()))
                .paragraph(setting.description());
        now.ifPresent(value -> text.row("Now", value.text(), Style.DIM.of("  (" + value.source() + ")")));
        text.row("Default", stock.text()).row("Values", setting.range()).row("Section", scope.header());
        aliases.forEach(alias -> text.row("In Unreal", alias));
        text.row(
                "To change",
                switch (scope) {
                    case TEXTURE -> "SetTexture NAME " + key + " VALUE";
                    case OBJECT -> "SetObject GLOB " + key + " VALUE";
                    default -> (hasOneValue ? "" : TextureGroup.PREFIX + TextureGroup.WORLD + ".") + key + " VALUE";
                });
        return new JsonFields()
                .put("key", key)
                .put("description", setting.description())
                .put("value", now.map(Assignment::plainValue))
                .put("source", now.map(Assignment::source))
                .put("default", stock.plainValue())
                .put("range", setting.range())
                .put("section", scope.section())
                .put("aliases", aliases);
    }
}
