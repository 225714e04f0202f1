package dev.mipscope.diagnostics.pool;

import dev.mipscope.base.Suggestions;
import dev.mipscope.base.Units;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Candidate;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.host.SceneIds;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.streaming.BackgroundLoads;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.Streamer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Expect command, which checks a figure of Stat Streaming against a bound. */
public final class ExpectCommand {
    private static final Pattern CONDITION = Pattern.compile("(\\w+)\\s*([<>=!]+)\\s*(.*)");
    private static final Pattern VALUE = Pattern.compile("(?i)(-?(?:\\d+\\.?\\d*|\\.\\d+)(?:e-?\\d+)?)\\s*(MB|%)?");
    private static final int LEAST_BYTES_SHOWN_IN_MB = 1 << 14;
    private static final List<String> OPERATORS = List.of("<", "<=", "==", ">=", ">");

    /** The fields that repeat a setting, and so are known whatever has been loaded. */
    private static final Set<String> SETTINGS = Set.of("poolSizeBytes", "memoryMarginBytes");

    /** The fields that give the sharpness of the current picture, rather than a minimum or a mean over time. */
    private static final Set<String> PRESENT_SHARPNESS = Set.of("sharpPercent", "sourceSharpPercent");

    /** For each field of sharpness, the field that judges the same against the sources. */
    private static final Map<String, String> SOURCE_FIELDS = Map.of(
            "sharpPercent", "sourceSharpPercent",
            "minSharpPercent", "minSourceSharpPercent",
            "meanSharpPercent", "meanSourceSharpPercent");

    private final Console console;
    private final Streamer streamer;
    private final BackgroundLoads loads;
    private final Runnable whileBlocked;
    private final Supplier<SceneIds> scene;
    private final Supplier<JsonFields> figures;
    private final List<String> names;

    public ExpectCommand(
            Console console,
            Streamer streamer,
            BackgroundLoads loads,
            Runnable whileBlocked,
            Supplier<SceneIds> scene,
            Supplier<JsonFields> figures) {
        this.console = console;
        this.streamer = streamer;
        this.loads = loads;
        this.whileBlocked = whileBlocked;
        this.scene = scene;
        this.figures = figures;
        this.names = figures.get().names();
    }

    public Command command() {
        return Command.named("Expect", "Fails the run, with exit code 1, unless a figure of Stat Streaming holds")
                .help("It first waits for levels that are loading."
                        + " What is not known fails: a field that is null, a figure that lacks a level which did not load, sharpness while no textured pixel is in view, and a"
                        + " bound on bytes while an image could not be opened. Later commands still run. Peaks and minimums catch"
                        + " trouble in mid-flight, and ResetStats restarts them.")
                .required(Param.rest("CONDITION", "FIELD OP VALUE. OP is <, <=, ==, >= or >, and VALUE may end in MB")
                        .completingWith((earlier, typed) -> names.stream()
                                .map(name -> new Candidate(name, ""))
                                .toList()))
                .example("Expect peakOverBudgetBytes == 0")
                .example("Expect peakWantedBytes <= 48MB")
                .example("Expect minSourceSharpPercent >= 95")
                .runs(args -> check(args.text("CONDITION").strip()));
    }

    private Result check(String condition) throws CommandException {
        Matcher parts = CONDITION.matcher(condition);
        if (!parts.matches() || !OPERATORS.contains(parts.group(2))) {
            throw new CommandException("Expected FIELD OP VALUE, as in peakWantedBytes <= 48MB. OP is one of "
                    + String.join(" ", OPERATORS) + ".");
        }
        String field = field(parts.group(1));
        String operator = parts.group(2);
        double bound = bound(field, parts.group(3));

        boolean loaded = loads.await(Double.POSITIVE_INFINITY, () -> {
            whileBlocked.run();
            return console.isCancelled();
        });
        if (!loaded) {
            console.failRun();
            throw new CommandException("Cancelled while a level was still loading, so nothing was checked.");
        }
        streamer.refreshSharpness();
        JsonFields now = figures.get();
        Number actual = (Number) now.get(field);
        String expected = field + " " + operator + " " + formatted(field, bound);
        Optional<String> failure = actual == null || !holds(actual.doubleValue(), operator, bound)
                ? Optional.of(found(field, actual))
                : omission(field, operator);
        if (failure.isPresent()) {
            console.failRun();
            throw new CommandException("Expected " + expected + ", but " + failure.get());
        }
        return Result.line(
                new JsonFields()
                        .put("field", field)
                        .put("op", operator)
                        .put("value", bound)
                        .put("actual", actual),
                Style.GOOD.of("Holds: "),
                expected + "; " + found(field, actual) + againstSources(field, now));
    }

    /** Says why a figure that meets its bound proves nothing, if it leaves out what it is meant to count. */
    private Optional<String> omission(String field, String operator) {
        List<String> failedLevels = scene.get().failedLevels();
        if (!failedLevels.isEmpty() && !SETTINGS.contains(field)) {
            return Optional.of("it leaves out the level " + failedLevels.get(0) + ", which did not load.");
        }
        StatusReader reader = streamer.status();
        if (PRESENT_SHARPNESS.contains(field)
                && reader.sharpness().filter(sharp -> sharp.pixels() == 0).isPresent()) {
            return Optional.of("no textured pixel is in view, so nothing was judged.");
        }
        if (field.endsWith("SharpPercent") && !streamer.sharpness().hasJudgedPixels()) {
            return Optional.of("no textured pixel has been in view, so nothing was judged.");
        }
        // Images that could not be opened only make a figure of bytes too small, so a lower bound still holds.
        if (!field.endsWith("Bytes") || SETTINGS.contains(field) || operator.startsWith(">")) {
            return Optional.empty();
        }
        boolean peak = field.toLowerCase(Locale.ROOT).contains("peak");
        List<String> unopened = peak ? reader.unopenedSinceReset() : reader.unopened();
        return PoolAdvice.leavesOut(unopened).map(words -> "it " + words);
    }

    /** Returns a remark on a sharpness that is higher only because the settings withhold mips, or an empty text. */
    private static String againstSources(String field, JsonFields now) {
        String sourceField = SOURCE_FIELDS.get(field);
        return sourceField != null
                        && now.get(field) instanceof Double percent
                        && now.get(sourceField) instanceof Double sourcePercent
                        && sourcePercent < percent
                ? " The settings withhold mips, and " + sourceField + " is " + Formats.number(sourcePercent) + "."
                : "";
    }

    private String field(String typed) throws CommandException {
        return names.stream()
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new CommandException("Stat Streaming has no field " + typed + "."
                        + Suggestions.didYouMean(typed, names) + " Its fields are " + String.join(", ", names) + "."));
    }

    private static double bound(String field, String typed) throws CommandException {
        Matcher value = VALUE.matcher(typed);
        if (!value.matches()) {
            String comma = typed.matches("-?\\d+,\\d.*") ? " Write a decimal point, not a decimal comma." : "";
            throw new CommandException("VALUE must be a number, which may end in MB, not \"" + typed + "\"." + comma);
        }
        String unit = value.group(2) == null ? "" : value.group(2);
        if (!unit.isEmpty() && !field.endsWith(unit.equals("%") ? "Percent" : "Bytes")) {
            throw new CommandException(field + " is not given in " + unit + ".");
        }
        return Double.parseDouble(value.group(1)) * (unit.equalsIgnoreCase("MB") ? Units.MB : 1);
    }

    private static boolean holds(double actual, String operator, double bound) {
        return actual == bound ? operator.endsWith("=") : operator.startsWith(actual < bound ? "<" : ">");
    }

    private static String found(String field, @Nullable Number actual) {
        return actual == null
                ? "it is null, as nothing has been measured. Run with --device offscreen."
                : "it is " + formatted(field, actual.doubleValue()) + ".";
    }

    private static String formatted(String field, double value) {
        return Formats.number(value)
                + (field.endsWith("Bytes") && value >= LEAST_BYTES_SHOWN_IN_MB
                        ? " (" + Formats.megabytes((long) value) + ")"
                        : "");
    }
}
