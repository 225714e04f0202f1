package dev.mipscope.diagnostics.settings;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.ListOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The Profile command, which switches to one platform's named set of settings, or lists those profiles. */
public final class ProfileCommand {
    private static final String OFF = "off";

    /**
     * The list stops at this many profiles. Each row works out all of a profile's settings, so thousands of rows would
     * hold up the frame.
     */
    private static final int MOST_LISTED = 500;

    private final SettingsAccess settings;
    private final ConfigStack stack;

    public ProfileCommand(SettingsAccess settings) {
        this.settings = settings;
        this.stack = settings.stack();
    }

    public Command command() {
        return Command.named("Profile", "Switches to one platform's settings, or lists the profiles")
                .help(
                        "A profile is a [Profile NAME] section, one of Unreal's device profiles, or a scalability tier. It"
                                + " lies over the rest of the ini files, and under --set and Set.")
                .optional(Param.rest("NAME", "The profile, or off for none")
                        .completing(
                                () -> Stream.concat(stack.profiles().stream().map(Profile::name), Stream.of(OFF))
                                        .toList()))
                .effect(
                        Effect.DELETES_FILES,
                        "from the cache if that changes MaxCacheSize",
                        args -> args.has("NAME") && anyLimitsCache())
                .example("Profile Low")
                .example("Profile TextureQuality@0")
                .runs(args -> args.has("NAME") ? choose(args.text("NAME")) : list());
    }

    private boolean anyLimitsCache() {
        return stack.profiles().stream()
                .flatMap(profile -> profile.own().stream())
                .anyMatch(assignment -> assignment.setting().equals(Settings.MAX_CACHE_SIZE));
    }

    private Result choose(String name) throws CommandException {
        boolean none = name.equalsIgnoreCase(OFF)
                && stack.profiles().stream().map(Profile::name).noneMatch(OFF::equalsIgnoreCase);
        List<ConfigChange> changes = settings.editForCommand(
                edited -> edited.choose(none ? Optional.empty() : Optional.of(edited.profile(name))));
        Text text = new Text()
                .line(stack.chosenProfile()
                        .map(profile -> "The profile is " + profile.name() + ".")
                        .orElse("No profile applies."));
        SettingCommands.describe(changes, "No setting has changed.").lines().forEach(text::line);
        List<String> overridden = stack.chosenProfile().map(this::overridden).orElse(List.of());
        if (!overridden.isEmpty()) {
            text.line(Style.WARNING.of(
                    "What was typed stays, and wins over the profile's " + String.join(", ", overridden) + "."));
        }
        return Result.of(chosen().putAll(SettingCommands.fields(changes)).put("overridden", overridden), text);
    }

    /** Returns the keys whose value in effect differs from the profile's, because a typed value wins over it. */
    private List<String> overridden(Profile profile) {
        Map<SettingSlot, Assignment> given = new LinkedHashMap<>();
        stack.current().given().forEach(assignment -> given.put(assignment.slot(), assignment));
        Map<SettingSlot, Assignment> wanted = new LinkedHashMap<>();
        stack.setBy(profile).forEach(assignment -> wanted.put(assignment.slot(), assignment));
        return wanted.values().stream()
                .filter(each -> !each.value()
                        .equals(given.getOrDefault(each.slot(), each).value()))
                .map(Assignment::key)
                .toList();
    }

    private Result list() {
        Table table = new Table()
                .left("Profile", "Based on")
                .right("Pool MB", "Resolution", "Anisotropy", "Price as")
                .left("Defined in")
                .expendable("Defined in", "Based on");
        List<JsonFields> listed = new ArrayList<>();
        List<Profile> profiles = stack.profiles();
        for (Profile profile : profiles.subList(0, Math.min(MOST_LISTED, profiles.size()))) {
            Config config = stack.under(profile);
            boolean isChosen = stack.chosenProfile().equals(Optional.of(profile));
            table.row(
                    isChosen ? Style.GOOD.of(profile.name() + " (chosen)") : Style.NAME.of(profile.name()),
                    profile.parent(),
                    value(config, Settings.POOL_SIZE).text(),
                    value(config, Settings.RESOLUTION).text(),
                    value(config, Settings.MAX_ANISOTROPY).text(),
                    value(config, Settings.PRICE_AS).text(),
                    Style.DIM.of(profile.source()));
            listed.add(new JsonFields()
                    .put("name", profile.name())
                    .put("basedOn", profile.parent().isEmpty() ? null : profile.parent())
                    .put("source", profile.source())
                    .put("poolMB", value(config, Settings.POOL_SIZE).plainValue())
                    .put("resolution", value(config, Settings.RESOLUTION).plainValue())
                    .put("anisotropy", value(config, Settings.MAX_ANISOTROPY).plainValue())
                    .put("priceAs", value(config, Settings.PRICE_AS).plainValue()));
        }
        Text text = profiles.isEmpty()
                ? new Text().line("No ini file has a profile. Give --ini a file with a [Profile NAME] section.")
                : new Text().table(table);
        ListOutput.noteHidden(text, profiles.size() - MOST_LISTED, "");
        if (!profiles.isEmpty() && stack.chosenProfile().isEmpty()) {
            text.line(Style.DIM.of("None applies until Profile NAME chooses it."));
        }
        return Result.of(chosen().put("profiles", listed), text);
    }

    private JsonFields chosen() {
        return new JsonFields().put("profile", stack.chosenProfile().map(Profile::name));
    }

    private static Assignment value(Config config, Setting<?> setting) {
        return config.assignment(setting, "");
    }
}
