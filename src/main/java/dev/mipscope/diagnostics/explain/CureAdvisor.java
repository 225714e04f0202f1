package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.ShortLists;
import dev.mipscope.config.Config;
import dev.mipscope.config.Setting;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.explain.CureTrials.Cure;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.streaming.Forecast;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the cures for one texture, and the sentences that advise them. A cure is a command to type. Each is first tried
 * in a forecast, which runs the planner on a copy of its state. A cure that would make the whole picture worse is
 * advised with the pool that it needs, or with its cost, or not at all. Each sentence that is returned starts with a
 * space, or is empty, and its commands are added to {@link #commands}.
 */
final class CureAdvisor {
    private static final int MOST_LOSERS_NAMED = 4;

    private final ManagedTexture texture;
    private final TextureStatus status;
    private final CureTrials trials;
    private final Config config;
    private final long leastDemandBytes;
    private final List<String> commands = new ArrayList<>();
    private @Nullable Boolean mayTry;

    /**
     * Makes an advisor for one texture.
     *
     * @param leastDemandBytes the demand that any advised pool must hold, however little this texture needs
     */
    CureAdvisor(ManagedTexture texture, TextureStatus status, CureTrials trials, long leastDemandBytes) {
        this.leastDemandBytes = leastDemandBytes;
        this.texture = texture;
        this.status = status;
        this.trials = trials;
        this.config = trials.config();
    }

    /** Returns the advised commands, in the order of the text. */
    List<String> commands() {
        return commands;
    }

    /** Adds a command to {@link #commands} without a trial, and returns it for the text. */
    String command(String line) {
        commands.add(line);
        return line;
    }

    static Cure set(Setting<?> setting, String value) {
        return new Cure(
                "Set " + setting.key() + " " + value,
                whatIf -> whatIf.with(whatIf.config().with(setting, value)));
    }

    static Cure poolSize(long poolMb) {
        return set(Settings.POOL_SIZE, Long.toString(poolMb));
    }

    /** Returns the command that makes the texture want every allowed mip, ahead of other textures. */
    Cure force() {
        return setTexture("bForceMipStreaming", "True");
    }

    Cure setGroup(String field, String value) {
        String group = status.policy().group().name();
        return new Cure(
                "Set " + TextureGroup.PREFIX + group + "." + field + " " + value,
                whatIf -> whatIf.with(whatIf.config().withGroupField(group, field, value)));
    }

    Cure setTexture(String key, String value) {
        return new Cure(
                "SetTexture " + LineParser.quote(status.name()) + " " + key + " " + value,
                whatIf -> whatIf.with(whatIf.config().withTextureKey(status.name(), key, value)));
    }

    Cure setObject(PlacedObject object, String key, String value) {
        return new Cure(
                "SetObject " + LineParser.quote(object.name()) + " " + key + " " + value,
                whatIf -> whatIf.withObjectKey(object, key, value));
    }

    /**
     * Returns a command that starts a timer which forces the texture's mips or, if {@code forces} is false, ends one.
     */
    Cure timer(String command, String arguments, boolean forces) {
        return new Cure(
                command + " " + LineParser.quote(status.name()) + " " + arguments,
                whatIf -> whatIf.withTimer(texture, forces));
    }

    /**
     * Advises steps that together let the texture want more mips, preceded by a larger pool if they need one. Here and
     * below, {@code lead} is the opening words of the sentence, such as "Type".
     */
    String lift(String lead, List<Cure> steps) {
        if (!mayTry()) {
            return untried();
        }
        Forecast alone = trials.after(steps);
        long poolMb = poolMbAfter(steps);
        if (poolMb == 0) {
            return " " + lead + " " + advise(steps) + "." + cost(alone);
        }
        Cure raise = poolSize(poolMb);
        String harm = isBlurrier(alone) ? ", where it would " + sharpnessLoss(alone) : "";
        List<Cure> raiseAndSteps =
                Stream.concat(Stream.of(raise), steps.stream()).toList();
        return " " + lead + " " + command(raise.line()) + " and then " + advise(steps)
                + ". The present pool has no room for that" + harm + "." + cost(trials.after(raiseAndSteps));
    }

    /** Returns the PoolSize in which steps give the texture its mips and harm nothing, or 0 if the present one does. */
    long poolMbAfter(List<Cure> steps) {
        Forecast alone = trials.after(steps);
        return config.poolSizeBytes() == 0 || !(alone.isShortOfRoom(texture) || isHarmful(alone))
                ? 0
                : poolMbFor(alone);
    }

    /**
     * Returns a PoolSize that gives the texture room. The larger mips that then fit can crowd out other mips, so the
     * result may be more than the texture alone needs.
     */
    long curingPoolMb(long neededBudgetBytes) {
        long poolMb = poolMbFor(neededBudgetBytes);
        if (!mayTry()) {
            return poolMb;
        }
        Forecast raised = trials.after(List.of(poolSize(poolMb)));
        return isHarmful(raised) || raised.isShortOfRoom(texture) ? Math.max(poolMb, poolMbFor(raised)) : poolMb;
    }

    /** Returns the PoolSize in which some more bytes take nothing from the picture, or 0 if the present one does. */
    long poolMbToAdd(long extraBytes) {
        if (config.poolSizeBytes() == 0) {
            return 0;
        }
        long budgetBytes = config.poolSizeBytes() - config.memoryMarginBytes();
        long neededBytes = Math.min(budgetBytes, trials.baseline().neededBudgetBytes()) + extraBytes;
        return neededBytes <= budgetBytes ? 0 : poolMbFor(neededBytes);
    }

    /** Advises a PoolSize that {@link #curingPoolMb} returned. */
    String raisePool(String lead, long poolMb) {
        return mayTry() ? " " + lead + " " + command(poolSize(poolMb).line()) + "." : untried();
    }

    /**
     * Advises a step that ranks the texture above others. The step still applies after the camera has moved on, so the
     * MB that the texture then holds are stated.
     */
    String putFirst(String lead, Cure step) {
        if (!gains(step)) {
            return "";
        }
        Forecast after = trials.after(List.of(step));
        if (costsMoreThanItGains(after)) {
            return isBlurrier(after) ? " Putting it first in this pool would " + sharpnessLoss(after) + "." : "";
        }
        long bytes = status.policy().rules().costBytes(after.decision(texture).targetMips());
        return " " + lead + " " + command(step.line()) + ", and it holds " + Formats.megabytes(bytes)
                + " wherever the view is." + cost(after);
    }

    /** Advises a step that gives the texture more without a larger pool. */
    String instead(String lead, Cure step) {
        return gains(step) && !costsMoreThanItGains(trials.after(List.of(step)))
                ? " " + lead + " " + command(step.line()) + "." + cost(trials.after(List.of(step)))
                : "";
    }

    /** Returns a step's command if it would free room and leave the picture no worse. */
    Optional<String> saving(Cure step) {
        if (!mayTry()) {
            return Optional.empty();
        }
        Forecast after = trials.after(List.of(step));
        boolean saves = after.decision(texture).wantedMips() < status.decision().wantedMips();
        return saves && !isHarmful(after) ? Optional.of(command(step.line())) : Optional.empty();
    }

    private String advise(List<Cure> steps) {
        return steps.stream().map(step -> command(step.line())).collect(Collectors.joining(" and "));
    }

    /** Returns the PoolSize in which both this texture and the whole picture have what a forecast says they need. */
    private long poolMbFor(Forecast forecast) {
        return poolMbFor(Math.max(forecast.neededBudgetBytes(), forecast.neededBudgetBytes(texture)));
    }

    /** Returns the PoolSize that holds a demand, and is always larger than the present one. */
    private long poolMbFor(long demandBytes) {
        return Math.max(
                PoolAdvice.poolMbFor(Math.max(demandBytes, leastDemandBytes), config),
                config.get(Settings.POOL_SIZE).longValue() + 1);
    }

    private boolean gains(Cure step) {
        return mayTry()
                && trials.after(List.of(step)).decision(texture).targetMips()
                        > trials.baseline().decision(texture).targetMips();
    }

    /**
     * Returns whether a step would make the picture worse. Where no pixels were counted that cannot be told, so it
     * returns false, and the advice names the textures that lose mips by the step.
     */
    private boolean costsMoreThanItGains(Forecast after) {
        return after.isMeasured() && isHarmful(after);
    }

    private boolean isHarmful(Forecast after) {
        return after.isWorseThan(trials.baseline());
    }

    private boolean isBlurrier(Forecast after) {
        return after.sourceSharpPercent() < trials.baseline().sourceSharpPercent();
    }

    private String sharpnessLoss(Forecast after) {
        return "take the whole picture from "
                + Formats.percent(trials.baseline().sourceSharpPercent()) + " to "
                + Formats.percent(after.sourceSharpPercent()) + " sharp";
    }

    /** Returns a sentence on what a forecast costs the rest of the picture, or an empty text if it costs nothing. */
    private String cost(Forecast after) {
        if (isBlurrier(after)) {
            return " That would " + sharpnessLoss(after) + ".";
        }
        List<ManagedTexture> losers = after.losersSince(trials.baseline());
        if (losers.isEmpty()) {
            return "";
        }
        return " That takes mips from " + ShortLists.of(losers, MOST_LOSERS_NAMED, ManagedTexture::label)
                + ", in this view.";
    }

    /**
     * Returns whether this texture's cures may be forecast, as a command has only so many forecasts. The first call
     * fixes the answer, so that either all of the texture's advice is checked or none of it is.
     */
    boolean mayTry() {
        if (mayTry == null) {
            mayTry = !trials.isExhausted();
        }
        return mayTry;
    }

    private static String untried() {
        return " Investigate it alone for a cure.";
    }
}
