package dev.mipscope.diagnostics.settings;

import dev.mipscope.config.Profile;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.config.layers.SizeCaps;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SettingsAccess;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ApplyCuts command, which tries the last report's cuts in the running program or takes them back. */
public final class ApplyCutsCommand {
    /**
     * The cuts for one pool.
     *
     * @param profile the platform of a survey that they are for, or "" for those of a trace
     * @param maxSizes the longer side, in texels, to which each texture is cut, by the texture's name
     */
    public record Offer(String profile, double poolMb, Map<String, Integer> maxSizes) {}

    private final SettingsAccess settings;

    /** The last report's cuts, or null before the first report. Reports are written on other threads. */
    private volatile @Nullable List<Offer> offers;

    /** The cuts that are in force, or null if there are none. */
    private @Nullable SizeCaps applied;

    public ApplyCutsCommand(SettingsAccess settings) {
        this.settings = settings;
    }

    /** Takes the cuts of a report that has been written, with the most urgent first. Any thread may call this. */
    public void offer(List<Offer> cuts) {
        offers = List.copyOf(cuts);
    }

    public Command command() {
        return Command.named("ApplyCuts", "Tries the last report's cuts in the running program, or takes them back")
                .help(
                        "It sets each texture's MaxLODSize as SetTexture would, so SaveConfig keeps them. It changes neither"
                                + " PoolSize nor the profile. After a survey it takes the cuts for the chosen profile or, with"
                                + " none chosen, for the platform that is furthest over its pool.")
                .optional(Param.choice("STATE", "off restores what the cuts replaced", "on", "off"))
                .option(
                        "-profile",
                        "Takes the cuts for this platform",
                        Param.word("NAME", "").completing(this::profileNames))
                .example("ApplyCuts")
                .example("ApplyCuts off")
                .runs(this::run);
    }

    private Result run(Args args) throws CommandException {
        if (args.optionalText("STATE").equals(Optional.of("off"))) {
            List<ConfigChange> changes = takeBack();
            return answer(/* isApplied= */ false, changes, SettingCommands.describe(changes, "No cuts are applied."));
        }
        Optional<Offer> chosen = choose(args.optionalText("NAME"));
        List<ConfigChange> undone = takeBack();
        if (chosen.isEmpty()) {
            List<String> others = profileNames();
            String why = others.isEmpty()
                    ? "The last report has no cuts."
                    : "The last report has no cuts for the chosen profile. -profile takes " + String.join(", ", others)
                            + ".";
            return answer(/* isApplied= */ false, undone, new Text().paragraph(why));
        }
        Offer offer = chosen.get();
        SizeCaps caps = new SizeCaps(offer.maxSizes, "ApplyCuts");
        List<ConfigChange> changes = settings.editForCommand(caps::applyTo);
        applied = caps;
        Text text = SettingCommands.describe(changes, "The settings have these cuts already.")
                .paragraph("That is " + Formats.count(offer.maxSizes.size(), "cut") + " for "
                        + (offer.profile.isEmpty() ? "" : offer.profile + " with ") + "a pool of "
                        + Formats.number(offer.poolMb) + " MB. ApplyCuts off takes them back.");
        return answer(/* isApplied= */ true, changes, text);
    }

    /** Returns the cuts for the named profile, or else for the chosen one, or with neither the most urgent ones. */
    private Optional<Offer> choose(Optional<String> named) throws CommandException {
        List<Offer> known = offers;
        if (known == null) {
            throw new CommandException("There is no report to take cuts from. Report FILE writes one.");
        }
        List<String> names = profileNames();
        Optional<String> wanted = named.or(
                () -> settings.stack().chosenProfile().map(Profile::name).filter(unused -> !names.isEmpty()));
        Optional<Offer> offer = known.stream()
                .filter(each -> wanted.map(each.profile::equalsIgnoreCase).orElse(true))
                .findFirst();
        if (named.isPresent() && offer.isEmpty()) {
            throw new CommandException("The last report has no cuts for " + named.get() + "."
                    + (names.isEmpty() ? "" : " It has some for " + String.join(", ", names) + "."));
        }
        return offer;
    }

    private List<String> profileNames() {
        return Stream.ofNullable(offers)
                .flatMap(List::stream)
                .map(Offer::profile)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private List<ConfigChange> takeBack() throws CommandException {
        SizeCaps caps = applied;
        applied = null;
        return caps == null ? List.of() : settings.editForCommand(caps::takeBack);
    }

    private static Result answer(boolean isApplied, List<ConfigChange> changes, Text text) {
        return Result.of(new JsonFields().put("applied", isApplied).putAll(SettingCommands.fields(changes)), text);
    }
}
