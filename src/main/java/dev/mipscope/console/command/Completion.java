package dev.mipscope.console.command;

import dev.mipscope.console.text.Characters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The ways to finish the word before the cursor, in alphabetical order. Those that start with what was typed are
 * offered; if there are none, those that contain it. Case is ignored.
 *
 * @param start where the word begins in the line; a candidate replaces the text from here to the cursor
 * @param typed the word so far, without quotes
 * @param optionNames whether the candidates are options, which quotes would turn into values
 */
public record Completion(int start, String typed, List<Candidate> candidates, boolean optionNames) {
    /** Completes the last word of a partial line. Any thread may call this. */
    public static Completion of(Registry registry, String beforeCursor) {
        List<Word> words = LineParser.wordsBeingTyped(beforeCursor);
        if (words.isEmpty()) {
            return new Completion(beforeCursor.length(), "", List.of(), false);
        }
        Word word = words.get(words.size() - 1);
        List<Word> earlier = words.subList(0, words.size() - 1);
        Registry.Match match = registry.match(earlier, /* moreFollows= */ true);
        if (match == null) {
            return matching(word, firstWords(registry, texts(earlier), word.text()), false);
        }
        Optional<Param> param;
        try {
            param = new ArgumentParser(match.command(), match.arguments()).next();
        } catch (CommandException alreadyWrong) {
            return matching(word, List.of(), false);
        }
        if (param.isPresent() && (word.quoted() || !word.text().startsWith("-"))) {
            return matching(word, param.get().completer().candidates(texts(match.arguments()), word.text()), false);
        }
        List<Candidate> options = match.command().options.stream()
                .map(option -> new Candidate(option.name(), option.help()))
                .toList();
        return matching(word, options, true);
    }

    /**
     * Returns a value as it must be typed, quoted if need be. A value that does not end the word leaves its quote open.
     */
    public String spell(String value, boolean endsWord) {
        String quoted = optionNames || value.isEmpty() ? value : LineParser.quote(value);
        return endsWord || quoted.equals(value) ? quoted : quoted.substring(0, quoted.length() - 1);
    }

    /** Returns the prefix that all candidates share, or what was typed if the prefix does not extend it. */
    public String commonPrefix() {
        String first = candidates.isEmpty() ? "" : candidates.get(0).value();
        int length = first.length();
        for (Candidate candidate : candidates) {
            while (!candidate.value().regionMatches(true, 0, first, 0, length)) {
                length = first.offsetByCodePoints(length, -1);
            }
        }
        String prefix = first.substring(0, length);
        return length > typed.length() && fold(prefix).contains(fold(typed)) ? prefix : typed;
    }

    /** Returns the words of command names and, where no command starts with what was typed, the settings' keys too. */
    static Collection<Candidate> firstWords(Registry registry, List<String> earlier, String typed) {
        List<Candidate> words = new ArrayList<>(commandNames(registry, earlier));
        if (earlier.isEmpty()
                && words.stream().noneMatch(name -> fold(name.value()).startsWith(fold(typed)))) {
            registry.settings().ifPresent(settings -> words.addAll(settings.candidates(typed)));
        }
        return words;
    }

    /** Returns the words that can follow {@code earlier} in the name of a command. */
    private static Collection<Candidate> commandNames(Registry registry, List<String> earlier) {
        Map<String, Candidate> next = new TreeMap<>();
        registry.names().forEach((name, command) -> {
            String[] parts = name.split(" ", -1);
            if (parts.length > earlier.size() && (earlier.isEmpty() || parts[0].equalsIgnoreCase(earlier.get(0)))) {
                String part = parts[earlier.size()];
                boolean last = parts.length == earlier.size() + 1;
                next.putIfAbsent(part, new Candidate(part, last ? command.summary : "Followed by a group"));
            }
        });
        return next.values();
    }

    private static Completion matching(Word word, Collection<Candidate> all, boolean optionNames) {
        String typed = fold(word.text());
        List<Candidate> found = select(all, value -> value.startsWith(typed));
        if (found.isEmpty()) {
            found = select(all, value -> value.contains(typed));
        }
        return new Completion(word.start(), word.text(), found, optionNames);
    }

    private static List<Candidate> select(Collection<Candidate> all, Predicate<String> test) {
        return all.stream()
                .filter(candidate -> test.test(fold(candidate.value())))
                // A name with a control character cannot be typed, and must not be put on a terminal.
                .filter(candidate -> candidate.value().chars().noneMatch(Characters::isControl))
                .distinct()
                .sorted(Comparator.comparing(Candidate::value, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    private static List<String> texts(List<Word> words) {
        return words.stream().map(Word::text).toList();
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
