package dev.mipscope.runtime;

import dev.mipscope.api.CommandResult;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Registry;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.text.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Makes a host's command from its usage line, so that it gets help, completion and usage errors like our own. */
final class HostCommands {
    private static final Pattern USAGE =
            Pattern.compile("\\p{L}\\w*( \\w+)*( \\[\\w+])*", Pattern.UNICODE_CHARACTER_CLASS);

    private HostCommands() {}

    static void add(Registry registry, String usage, String summary, Function<List<String>, String> handler) {
        Objects.requireNonNull(summary, "summary");
        Objects.requireNonNull(handler, "handler");
        Command command = of(usage, summary, handler);
        if (registry.isTaken(command.name())) {
            throw new IllegalArgumentException("name=" + command.name() + " is taken");
        }
        registry.add("This program", command);
    }

    static CommandResult resultOf(Message.Answer answer) {
        return new CommandResult(
                answer.isOk(), HostConsole.textOf(answer), answer.json().toJson());
    }

    private static Command of(String usage, String summary, Function<List<String>, String> handler) {
        String[] words = usage.strip().split("\\s+", -1);
        if (!USAGE.matcher(String.join(" ", words)).matches()) {
            throw new IllegalArgumentException(
                    "usage=" + usage + " must be a name, its parameters, and then optional ones, each in brackets");
        }
        Command.Builder command = Command.named(words[0], summary).effect(Effect.UNKNOWN);
        List<String> names = new ArrayList<>();
        for (int i = 1; i < words.length; i++) {
            String name = words[i].replaceAll("[\\[\\]]", "");
            names.add(name);
            if (name.equals(words[i])) {
                command.required(Param.word(name, ""));
            } else {
                command.optional(Param.word(name, ""));
            }
        }
        return command.runs(args -> {
            try {
                String answer = handler.apply(
                        names.stream().filter(args::has).map(args::text).toList());
                return new Result(new JsonFields(), answer.lines().map(Line::of).toList());
            } catch (IllegalArgumentException e) {
                throw new CommandException(e.getMessage() + " (usage: " + String.join(" ", words) + ")", e);
            } catch (RuntimeException e) {
                throw new CommandException(words[0] + " threw " + e, e);
            }
        });
    }
}
