package dev.mipscope.diagnostics.settings;

import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.UnrealKeys;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.Glob;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.config.layers.KeyInfo;
import dev.mipscope.console.command.Candidate;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.command.SettingNames;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The commands that read and change settings: Get, Set, SetTexture, SetObject, ReloadConfig and ListIgnoredKeys. */
public final class SettingCommands {
    private static final int MOST_CHANGES_SHOWN = 12;

    private final SettingsAccess config;
    private final ConfigStack stack;
    private final NameLookup names;

    public SettingCommands(SettingsAccess config, NameLookup names) {
        this.config = config;
        this.stack = config.stack();
        this.names = names;
    }

    public Command get() {
        return Command.named(SettingNames.GET, "Shows a setting and where its value came from, or lists settings")
                .help("A key alone does the same, and Help KEY also gives its default and its range.")
                .required(keyParam("; a glob lists all that match"))
                .example("Get PoolSize")
                .example("Get TEXTUREGROUP_World.LODBias")
                .example("Get *pool*")
                .runs(args -> {
                    if (Glob.isPattern(args.text("KEY"))) {
                        return list(args.text("KEY"));
                    }
                    KeyInfo info = lookup(args.text("KEY"));
                    Text text = new Text()
                            .line(
                                    Style.NAME.of(info.key()),
                                    " = ",
                                    formatted(info),
                                    Style.DIM.of("  (" + info.source() + ")"))
                            .paragraph(info.description());
                    return Result.of(fields(info), text);
                });
    }

    public Command set() {
        return Command.named(SettingNames.SET, "Changes a setting in the running program")
                .help("The word Set may be left out, as in Unreal: r.Streaming.PoolSize 200.")
                .required(
                        keyParam(""),
                        Param.rest("VALUE", "As it would stand in an ini file")
                                .completingWith((earlier, typed) ->
                                        candidates(stack.keys().valueCandidates(earlier.get(0)))))
                .effect(Effect.DELETES_FILES, "from the cache with MaxCacheSize", args -> limitsCache(args.text("KEY")))
                .example("Set PoolSize 24")
                .example("Set TEXTUREGROUP_World.MaxLODSize 512")
                .runs(args -> {
                    List<ConfigChange> changes =
                            config.editForCommand(settings -> settings.set(args.text("KEY"), args.text("VALUE")));
                    KeyInfo info = lookup(args.text("KEY"));
                    Text text = describe(changes, info.key() + " is already " + formatted(info) + ".");
                    return Result.of(fields(info).putAll(fields(changes)), text);
                });
    }

    public Command setTexture() {
        return withKeyAndValue(
                        Command.named("SetTexture", "Changes a key of some textures, as a [Texture] section does")
                                .required(names.textureParam()),
                        Settings.in(SettingScope.TEXTURE))
                .example("SetTexture sign_* LODBias 1")
                .runs(args -> {
                    List<String> textures = names.textures(args.text("NAME")).stream()
                            .map(ManagedTexture::name)
                            .toList();
                    List<ConfigChange> changes = config.editForCommand(settings -> settings.setFor(
                            SettingScope.TEXTURE, args.text("NAME"), textures, args.text("KEY"), args.text("VALUE")));
                    return namedResult("texture", textures, changes);
                });
    }

    public Command setObject() {
        return withKeyAndValue(
                        Command.named("SetObject", "Changes a key of some objects, as an [Object] section does")
                                .required(names.objectParam()),
                        Settings.in(SettingScope.OBJECT))
                .example("SetObject sign_* StreamingDistanceMultiplier 2")
                .runs(args -> {
                    List<String> objects = names.objects(args.text("GLOB")).stream()
                            .map(PlacedObject::name)
                            .toList();
                    List<ConfigChange> changes = config.editForCommand(settings -> settings.setFor(
                            SettingScope.OBJECT, args.text("GLOB"), objects, args.text("KEY"), args.text("VALUE")));
                    return namedResult("object", objects, changes);
                });
    }

    public Command reload() {
        return Command.named("ReloadConfig", "Reads the ini files again")
                .help("Saving a file does this on its own. A value that changed in a file wins over an earlier Set;"
                        + " other typed values stay. Images that have changed or could not be read are opened afresh.")
                .runs(args -> {
                    List<ConfigChange> changes = config.editForCommand(unused -> config.reload());
                    return Result.of(
                            fields(changes), describe(changes, "Read the ini files again. Nothing has changed."));
                });
    }

    public Command ignoredKeys() {
        return Command.named("ListIgnoredKeys", "Lists the keys of the ini files that have no effect here")
                .help("It covers Mipscope's sections, and Unreal's streaming variables and texture groups. Other"
                        + " sections are skipped whole.")
                .runs(args -> {
                    Text text = new Text();
                    List<JsonFields> files = new ArrayList<>();
                    stack.ignoredKeys().forEach((file, keys) -> {
                        text.heading(file).paragraph(String.join(", ", keys));
                        files.add(new JsonFields().put("file", file).put("keys", List.copyOf(keys)));
                    });
                    return Result.of(
                            new JsonFields().put("files", files),
                            files.isEmpty() ? text.line("No key is ignored.") : text);
                });
    }

    /**
     * Lists the settings that match a glob, each once. A group's fields are left out if the group is listed, and
     * Unreal's name for a setting is left out if the setting is listed under its own.
     */
    private Result list(String pattern) throws CommandException {
        Glob glob = Glob.of(pattern);
        Table table = new Table().left("Setting", "Value", "From").expendable("From");
        List<JsonFields> listed = new ArrayList<>();
        Set<String> shown = new HashSet<>();
        for (String key : Stream.concat(stack.keys().all().stream(), UnrealKeys.names().stream())
                .toList()) {
            if (glob.matches(key) || glob.matches(TextureGroup.withoutPrefix(key))) {
                KeyInfo info = lookup(key);
                if (!shown.contains(key.split("\\.", 2)[0]) && shown.add(info.key())) {
                    table.row(Style.NAME.of(key), formatted(info), Style.DIM.of(info.source()));
                    listed.add(fields(info).put("name", key).put("description", info.description()));
                }
            }
        }
        if (listed.isEmpty()) {
            throw new CommandException(
                    "No setting matches " + ConfigProblems.excerpt(pattern) + ". Get * lists them all.");
        }
        return Result.of(new JsonFields().put("settings", listed), new Text().table(table));
    }

    private boolean limitsCache(String key) {
        try {
            return stack.keys().lookup(key.strip()).key().equals(Settings.MAX_CACHE_SIZE.key());
        } catch (ConfigException e) {
            // The key is unknown, or that of a new group.
            return false;
        }
    }

    private Param keyParam(String moreHelp) {
        return Param.word("KEY", "A key of the ini file; a group's field is TEXTUREGROUP_World.LODBias" + moreHelp)
                .completingWith((earlier, typed) -> new SettingHelp(stack).candidates(typed));
    }

    private Command.Builder withKeyAndValue(Command.Builder command, List<Setting<?>> settings) {
        List<String> keys = settings.stream().map(Setting::key).toList();
        return command.required(
                Param.word("KEY", "One of " + String.join(", ", keys)).completing(() -> keys),
                Param.rest("VALUE", "As it would stand in an ini file")
                        .completingWith((earlier, typed) -> settings.stream()
                                .filter(setting -> setting.key().equalsIgnoreCase(earlier.get(1)))
                                .flatMap(setting -> candidates(stack.keys().valueCandidates(setting)).stream())
                                .toList()));
    }

    private static Result namedResult(String noun, List<String> matched, List<ConfigChange> changes) {
        Text text = describe(changes, "No change: that is already so for " + Formats.count(matched.size(), noun) + ".");
        return Result.of(new JsonFields().put("names", matched).putAll(fields(changes)), text);
    }

    private KeyInfo lookup(String key) throws CommandException {
        try {
            return stack.keys().lookup(key);
        } catch (ConfigException e) {
            throw new CommandException(e);
        }
    }

    /** Returns a line for each of the first few changes, or the line {@code ifNone}. */
    static Text describe(List<ConfigChange> changes, String ifNone) {
        Text text = new Text();
        for (ConfigChange change : changes.subList(0, Math.min(changes.size(), MOST_CHANGES_SHOWN))) {
            text.line(
                    Style.NAME.of(change.key()),
                    " = ",
                    change.newValue(),
                    Style.DIM.of("  (was " + change.oldValue() + ")"));
        }
        ListOutput.noteHidden(text, changes.size() - MOST_CHANGES_SHOWN, "");
        return changes.isEmpty() ? text.line(ifNone) : text;
    }

    private static String formatted(KeyInfo info) {
        if (info.value() instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        String value = info.value() instanceof Double number
                ? Formats.number(number)
                : info.value().toString();
        if (info.unit().isEmpty() || !(info.value() instanceof Number)) {
            return value;
        }
        String singularUnit = info.unit().replaceFirst("(?<=[a-z])s$", "");
        return value + " " + (value.equals("1") ? singularUnit : info.unit());
    }

    private static JsonFields fields(KeyInfo info) {
        return new JsonFields()
                .put("key", info.key())
                .put("value", info.value())
                .put("source", info.source());
    }

    static JsonFields fields(List<ConfigChange> changes) {
        return new JsonFields()
                .putEach(
                        "changes",
                        changes,
                        change -> new JsonFields()
                                .put("key", change.key())
                                .put("old", change.oldValue())
                                .put("new", change.newValue()));
    }

    private static List<Candidate> candidates(List<String> values) {
        return values.stream().map(value -> new Candidate(value, "")).toList();
    }
}
