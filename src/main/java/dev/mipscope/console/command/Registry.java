package dev.mipscope.console.command;

import dev.mipscope.base.FileGuard;
import dev.mipscope.base.OutputFile;
import dev.mipscope.base.Suggestions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the console's commands, looked up by name without regard to case. Thread-safe. */
public final class Registry {
    /** A command and the words that are left for its arguments. */
    record Match(Command command, List<Word> arguments) {}

    private final NavigableMap<String, Command> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Command>> sections = new LinkedHashMap<>();
    private final FileGuard files = new FileGuard();
    private volatile Optional<SettingNames> settings = Optional.empty();
    private volatile HelpScreen helpScreen = new HelpScreen(List.of());

    /** Returns the guard that decides which files these commands may replace. */
    public FileGuard files() {
        return files;
    }

    /** Adds commands under a heading of the help, such as {@code Streaming}. */
    public synchronized void add(String section, Command... commands) {
        for (Command command : commands) {
            claim(command.name(), command);
            command.aliases.forEach(alias -> claim(alias, command));
            sections.computeIfAbsent(section, title -> new ArrayList<>()).add(command);
        }
    }

    /** Lets a setting's key be typed as a command. It runs as {@code Get} or {@code Set}, which must have been added. */
    public void addSettings(SettingNames names) {
        settings = Optional.of(names);
    }

    /** Sets the tasks by which {@code Help} arranges the commands. Without any, it goes by their sections. */
    public void arrangeHelp(HelpScreen screen) {
        helpScreen = screen;
    }

    /** Whether a command has this name, or a name of two words that starts with it. */
    public synchronized boolean isTaken(String word) {
        return byName.containsKey(word) || !family(word).isEmpty();
    }

    /** Returns the canonical name of the statement's command, or its first word if there is no such command. */
    public String nameOf(Statement statement) {
        Match match = match(statement.words, false);
        if (match != null) {
            return match.command.name();
        }
        String first = statement.words.get(0).text();
        List<Command> family = family(first);
        return family.isEmpty() ? first : family.get(0).firstWord();
    }

    /**
     * Checks a statement's arguments and calls its handler.
     *
     * @param script the file that holds the statement, if any
     * @param fromTour whether a scene holds the statement, so that the user has not chosen to run it
     */
    public Reply run(Statement statement, @Nullable Path script, boolean fromTour) throws CommandException {
        if (!statement.fault.isEmpty()) {
            throw new CommandException(statement.fault);
        }
        Match match = match(statement.words, false);
        if (match != null) {
            Args args = new ArgumentParser(match.command, match.arguments).finish(script, files);
            if (fromTour) {
                refuseEffects(match.command, args);
            }
            checkOutputs(args);
            return match.command.handler.run(args);
        }
        List<String> words = statement.words.stream().map(Word::text).toList();
        List<Command> family = family(words.get(0));
        if (words.size() == 1 && !family.isEmpty()) {
            return Help.listing(Map.of(nameOf(statement), family));
        }
        throw unknown(words);
    }

    private static void refuseEffects(Command command, Args args) throws CommandException {
        for (DeclaredEffect effect : command.effects) {
            if (effect.applies().test(args)) {
                throw effect.refusal(command.name());
            }
        }
    }

    private static void checkOutputs(Args args) throws CommandException {
        for (OutputFile output : args.outputs()) {
            CommandException.wrapping(output::check);
        }
    }

    /** Returns the error for words that name no command, with the nearest commands or settings. */
    CommandException unknown(List<String> words) {
        String first = words.get(0);
        String firstTwo = words.size() > 1 ? first + " " + words.get(1) : first;
        List<String> family = family(first).stream().map(Command::name).toList();
        if (!family.isEmpty()) {
            List<String> groups =
                    family.stream().map(name -> name.split(" ", 2)[1]).toList();
            return new CommandException("Unknown command '" + firstTwo + "'."
                    + Suggestions.didYouMean(words.get(words.size() > 1 ? 1 : 0), groups) + " The groups are "
                    + String.join(", ", groups) + ".");
        }
        List<String> twoWordNames =
                names().keySet().stream().filter(name -> name.contains(" ")).toList();
        String nearest = words.size() > 1 ? Suggestions.didYouMean(firstTwo, twoWordNames) : "";
        if (nearest.isEmpty()) {
            nearest = Suggestions.didYouMean(first, names().keySet());
        }
        if (nearest.isEmpty()) {
            nearest = Suggestions.didYouMean(
                    first.split("=", 2)[0],
                    settings.stream()
                            .flatMap(names -> names.candidates(first).stream())
                            .map(Candidate::value)
                            .toList());
        }
        return new CommandException(
                "Unknown command '" + first + "'." + (nearest.isEmpty() ? " Help lists them all." : nearest));
    }

    /**
     * Finds a command, or the one that a setting's key stands for. {@code moreFollows} is true during completion, where
     * a key alone stands for Set and not for Get, because its value is being typed.
     */
    @Nullable
    Match match(List<Word> words, boolean moreFollows) {
        Match named = matchName(words);
        if (named != null || words.isEmpty()) {
            return named;
        }
        List<Word> arguments = withoutEqualsSign(words);
        if (settings.filter(names -> names.isKey(arguments.get(0).text())).isEmpty()) {
            return null;
        }
        if (arguments.size() == 2 && arguments.get(1).text().equals("?")) {
            return new Match(named("Help"), arguments.subList(0, 1));
        }
        return new Match(named(arguments.size() > 1 || moreFollows ? SettingNames.SET : SettingNames.GET), arguments);
    }

    /**
     * Turns {@code KEY=VALUE}, with or without spaces around the sign, into two words, so that a line of an ini file
     * can be pasted.
     */
    private static List<Word> withoutEqualsSign(List<Word> words) {
        List<Word> plain = new ArrayList<>(words);
        int at = words.size() > 1 && words.get(1).text().startsWith("=") ? 1 : 0;
        Word word = plain.remove(at);
        plain.addAll(
                at,
                Stream.of(word.text().split("=", 2))
                        .filter(part -> !part.isEmpty())
                        .map(part -> new Word(part, word.quoted(), word.start(), word.end()))
                        .toList());
        return plain.isEmpty() ? words : plain;
    }

    private synchronized Command named(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    Optional<SettingNames> settings() {
        return settings;
    }

    HelpScreen helpScreen() {
        return helpScreen;
    }

    /** Finds the command that the first two words name, or else the first word alone. */
    private synchronized @Nullable Match matchName(List<Word> words) {
        for (int count = Math.min(2, words.size()); count > 0; count--) {
            String name = words.stream().limit(count).map(Word::text).collect(Collectors.joining(" "));
            Command command = byName.get(name);
            if (command != null) {
                return new Match(command, words.subList(count, words.size()));
            }
        }
        return null;
    }

    /** Returns the two-word commands that start with this word. */
    synchronized List<Command> family(String firstWord) {
        // The exclamation mark is the character after the space.
        return byName.subMap(firstWord + " ", firstWord + "!").values().stream()
                .distinct()
                .toList();
    }

    /** Returns the commands by name and by alias, in alphabetical order. */
    synchronized NavigableMap<String, Command> names() {
        return new TreeMap<>(byName);
    }

    synchronized Map<String, List<Command>> sections() {
        Map<String, List<Command>> copy = new LinkedHashMap<>();
        sections.forEach((title, commands) -> copy.put(title, List.copyOf(commands)));
        return copy;
    }

    private void claim(String name, Command command) {
        if (byName.putIfAbsent(name, command) != null) {
            throw new IllegalArgumentException("added twice: name=" + name);
        }
    }
}
