package dev.mipscope.console.command;

import java.util.Map;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import java.util.List;

/** The words that describe one command, which {@link Help} and the {@link MarkdownReference} each lay out in their own way. */
final class CommandText {
    private CommandText() {}

    /** Returns the summary, the help, the aliases and the effects as one paragraph. */
    static String prose(Command command) {
        String aliases = command.aliases.isEmpty() ? "" : " Also called " + String.join(" or ", command.aliases) + ".";
        String effects =
                command.effects.stream().map(effect -> " " + effect.describe()).collect(Collectors.joining());
        return (command.summary + ". " + command.help).strip() + aliases + effects;
    }

    /** Returns what each argument means. */
    static Map<String, String> arguments(Command command) {
        Map<String, String> rows = helpByNames(command.positional);
        for (Option option : command.options) {
            StringBuilder text = new StringBuilder(option.help());
            helpByNames(option.values()).forEach((names, help) -> {
                if (!help.isEmpty()) {
                    text.append(help.startsWith("(") ? " " : ". " + names + ": ")
                            .append(help);
                }
            });
            rows.put(option.usage(), text.toString());
        }
        return rows;
    }

    /**
     * Returns the help of parameters by their names. Neighbours with the same help, such as x, y and z, share an entry.
     */
    private static Map<String, String> helpByNames(List<Param> params) {
        Map<String, String> entries = new LinkedHashMap<>();
        int first = 0;
        for (int i = 1; i <= params.size(); i++) {
            if (i == params.size()
                    || !params.get(i).help().equals(params.get(first).help())) {
                entries.put(
                        Command.names(params.subList(first, i)),
                        params.get(first).help());
                first = i;
            }
        }
        return entries;
    }

}
