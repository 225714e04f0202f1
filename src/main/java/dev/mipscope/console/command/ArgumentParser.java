package dev.mipscope.console.command;

import dev.mipscope.base.FileGuard;
import dev.mipscope.base.Suggestions;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Assigns a statement's words to a command's parameters and options, both for running and for completion. */
final class ArgumentParser {
    private final Command command;
    private final Map<Param, String> texts = new LinkedHashMap<>();
    private final Map<String, Object> values = new HashMap<>();

    /** The parameters of the latest option that still need a word. */
    private final Deque<Param> awaitedByOption = new ArrayDeque<>();

    private String lastOption = "";

    /** The index of the next positional parameter to fill. */
    private int position;

    ArgumentParser(Command command, List<Word> words) throws CommandException {
        this.command = command;
        for (Word word : words) {
            if (word.isOption() && !inRest()) {
                startOption(word);
            } else {
                take(word);
            }
        }
    }

    /** Returns the parameter that a further word would fill. */
    Optional<Param> next() {
        if (!awaitedByOption.isEmpty()) {
            return Optional.of(awaitedByOption.element());
        }
        return command.positional.stream().skip(position).findFirst();
    }

    /** Converts the words to values, and checks that nothing required is missing. */
    Args finish(@Nullable Path script, FileGuard files) throws CommandException {
        for (Map.Entry<Param, String> given : texts.entrySet()) {
            values.put(given.getKey().name(), given.getKey().read(given.getValue(), script, files));
        }
        requireOptionValues();
        requireAll(command.required);
        for (List<Param> group : command.optionalGroups) {
            if (group.stream().anyMatch(texts::containsKey)) {
                requireAll(group);
            }
        }
        return new Args(command.argumentNames, values);
    }

    /**
     * Returns whether the next word belongs to a rest-of-line parameter. Options may come before one, but not within
     * it.
     */
    private boolean inRest() {
        return next().filter(
                        param -> param.swallowsOptions() && (texts.containsKey(param) || command.options.isEmpty()))
                .isPresent();
    }

    private void startOption(Word word) throws CommandException {
        requireOptionValues();
        List<String> names = command.options.stream().map(Option::name).toList();
        Option option = command.options.stream()
                .filter(candidate -> candidate.name().equalsIgnoreCase(word.optionName()))
                .findFirst()
                .orElseThrow(() -> misuse(command.name() + " has no option " + word.text() + "."
                        + Suggestions.didYouMean(word.optionName(), names)));
        if (values.put(option.name(), true) != null) {
            throw misuse(option.name() + " is given twice.");
        }
        lastOption = option.name();
        awaitedByOption.addAll(option.values());
    }

    private void take(Word word) throws CommandException {
        Param param = next().orElseThrow(() -> misuse("Unexpected '" + word.text() + "'."));
        texts.merge(param, word.text(), (before, more) -> before + " " + more);
        if (awaitedByOption.poll() == null && !param.takesRest()) {
            position++;
        }
    }

    private void requireOptionValues() throws CommandException {
        if (!awaitedByOption.isEmpty()) {
            throw misuse("Missing " + Command.names(List.copyOf(awaitedByOption)) + " after " + lastOption + ".");
        }
    }

    private void requireAll(List<Param> params) throws CommandException {
        List<Param> missing =
                params.stream().filter(param -> !texts.containsKey(param)).toList();
        if (!missing.isEmpty()) {
            throw misuse("Missing " + Command.names(missing) + ".");
        }
    }

    private CommandException misuse(String problem) {
        return new CommandException(problem + " Usage: " + command.usage());
    }
}
