package dev.mipscope.console.command;

import dev.mipscope.base.FileGuard;
import dev.mipscope.base.FileKind;
import dev.mipscope.base.Suggestions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One value that a command takes. Its name is shown in the usage and is its key in {@link Args}. Immutable. */
public final class Param {
    /** Which of a statement's words a parameter takes. */
    private enum Extent {
        ONE_WORD,
        /** All the remaining words that are not options. */
        REST_BUT_OPTIONS,
        REST
    }

    @FunctionalInterface
    private interface Reader {
        Object read(String text, @Nullable Path script) throws CommandException;
    }

    private static final Completer NOTHING = (earlier, typed) -> List.of();
    private static final Completer FILES = (earlier, typed) -> FileNames.complete(typed);

    private final String name;
    private final String help;
    private final Reader reader;
    private final Completer completer;
    private final Extent extent;
    private final @Nullable FileKind outputKind;

    private Param(
            String name,
            String help,
            Reader reader,
            Completer completer,
            Extent extent,
            @Nullable FileKind outputKind) {
        this.name = name;
        this.help = help;
        this.reader = reader;
        this.completer = completer;
        this.extent = extent;
        this.outputKind = outputKind;
    }

    private static Param oneWord(String name, String help, Reader reader) {
        return new Param(name, help, reader, NOTHING, Extent.ONE_WORD, null);
    }

    /** Takes one word, or several in quotes. Read it with {@link Args#text}. */
    public static Param word(String name, String help) {
        return oneWord(name, help, (text, script) -> text);
    }

    /** Takes all the remaining words, joined by spaces; none of them is an option. Read it with {@link Args#text}. */
    public static Param rest(String name, String help) {
        return new Param(name, help, (text, script) -> text, NOTHING, Extent.REST, null);
    }

    /** Takes any finite number. Read it with {@link Args#number}. */
    public static Param number(String name, String help) {
        return number(name, help, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** Takes a number from {@code min} to {@code max}; either may be infinite. */
    public static Param number(String name, String help, double min, double max) {
        Reader reader = (text, script) -> Numbers.parse(name, text, min, max);
        return oneWord(name, withLimits(help, Numbers.range(min, max)), reader);
    }

    /**
     * Takes all the remaining words but options, each a number from {@code min} to {@code max}. Read it with {@link
     * Args#numbers}.
     */
    public static Param numbers(String name, String help, double min, double max) {
        Reader reader = (text, script) -> {
            List<Double> numbers = new ArrayList<>();
            for (String word : text.split(" ", -1)) {
                numbers.add(Numbers.parse(name, word, min, max));
            }
            return numbers;
        };
        return new Param(
                name, withLimits(help, Numbers.range(min, max)), reader, NOTHING, Extent.REST_BUT_OPTIONS, null);
    }

    /** Takes a whole number from {@code min} to {@code max}. Read it with {@link Args#integer}. */
    public static Param integer(String name, String help, int min, int max) {
        Reader reader = (text, script) -> Numbers.parseWhole(name, text, min, max);
        String range = Numbers.range(min, max == Integer.MAX_VALUE ? Double.POSITIVE_INFINITY : max);
        return oneWord(name, withLimits(help, range), reader);
    }

    /** Takes one of a few words, in any case. {@link Args#text} gives it as it is spelled here. */
    public static Param choice(String name, String help, String... choices) {
        List<String> all = List.of(choices);
        String listed = String.join(", ", all);
        Reader reader = (text, script) -> all.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new CommandException(name + " must be one of " + listed + "; not '" + text + "'."
                        + Suggestions.didYouMean(text, all)));
        return oneWord(name, withLimits(help, listed), reader).completing(() -> all);
    }

    /** Takes a file to read. In a script, a relative path is first looked for beside it. Read it with {@link Args#path}. */
    public static Param inputFile(String name, String help) {
        return oneWord(name, help, FileNames::find).completingWith(FILES);
    }

    /**
     * Takes a file to write, relative to the working folder. It gives its command {@link Effect#WRITES_FILES}. Read it with
     * {@link Args#output}.
     */
    public static Param outputFile(String name, String help, FileKind kind) {
        return new Param(name, help, (text, script) -> FileNames.parse(text), FILES, Extent.ONE_WORD, kind);
    }

    /** Completes from these names. The supplier must be thread-safe, as a {@link Completer} must. */
    public Param completing(Supplier<? extends Collection<String>> names) {
        return completingWith((earlier, typed) ->
                names.get().stream().map(value -> new Candidate(value, "")).toList());
    }

    /** Completes with descriptions, or with values that depend on earlier arguments. */
    public Param completingWith(Completer completer) {
        return new Param(name, help, reader, completer, extent, outputKind);
    }

    private static String withLimits(String help, String limits) {
        return limits.isEmpty() ? help : (help + " (" + limits + ")").strip();
    }

    String name() {
        return name;
    }

    String help() {
        return help;
    }

    Completer completer() {
        return completer;
    }

    /** Returns whether this parameter also takes words that look like options. */
    boolean swallowsOptions() {
        return extent == Extent.REST;
    }

    boolean takesRest() {
        return extent != Extent.ONE_WORD;
    }

    boolean isOutputFile() {
        return outputKind != null;
    }

    Object read(String text, @Nullable Path script, FileGuard files) throws CommandException {
        Object value = reader.read(text, script);
        return outputKind == null ? value : files.output((Path) value, outputKind);
    }
}
