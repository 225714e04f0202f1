package dev.mipscope.console.command;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code Help} command, which answers from the definitions of the commands and the settings. */
public final class Help {
    private static final String ALL = "all";

    private Help() {}

    public static Command command(Registry registry) {
        Param name = Param.rest("COMMAND", "A command, a setting's key, or all for every command with its summary")
                .completingWith((earlier, typed) -> Stream.concat(
                                Completion.firstWords(registry, earlier, typed).stream(),
                                earlier.isEmpty() ? Stream.of(new Candidate(ALL, "Every command")) : Stream.empty())
                        .toList());
        return Command.named("Help", "Lists the commands by task, or explains a command or a setting")
                .optional(name)
                .option("-markdown", "Prints the whole reference, as Markdown")
                .example("Help Wait")
                .example("Help all")
                .runs(args -> {
                    if (args.has("-markdown")) {
                        return reference(registry);
                    }
                    if (!args.has("COMMAND")) {
                        return overview(registry);
                    }
                    String asked = args.text("COMMAND");
                    return asked.equalsIgnoreCase(ALL) ? everything(registry) : explain(registry, asked);
                });
    }

    private static Result reference(Registry registry) {
        String page = MarkdownReference.of(registry);
        Text text = new Text();
        page.lines().forEach(text::line);
        return Result.of(new JsonFields().put("markdown", page), text);
    }

    private static Result overview(Registry registry) {
        Result screen = registry.helpScreen().show(registry.sections());
        return new Result(listing(registry.sections()).fields().putAll(screen.fields()), screen.lines());
    }

    private static Result everything(Registry registry) {
        Result listing = listing(registry.sections());
        Text text = new Text();
        listing.lines().forEach(text::line);
        text.line(Style.DIM.of("Help COMMAND says more. Tab completes, and a semicolon separates commands."));
        return Result.of(listing.fields(), text);
    }

    /** Lists commands with their summaries, under the titles of their sections. */
    static Result listing(Map<String, List<Command>> sections) {
        Text text = new Text();
        List<JsonFields> listed = new ArrayList<>();
        sections.forEach((title, commands) -> {
            text.heading(title);
            for (Command command : commands) {
                text.row(Style.NAME.of(command.name()), command.summary);
                listed.add(fields(command));
            }
        });
        return Result.of(new JsonFields().put("commands", listed), text);
    }

    /** Explains a command, a family of two-word commands such as {@code Stat}, or a setting. */
    private static Result explain(Registry registry, String name) throws CommandException {
        Command command = registry.names().get(name);
        if (command == null) {
            List<Command> family = registry.family(name);
            if (family.isEmpty()) {
                Optional<SettingNames> settings = registry.settings();
                Optional<Result> help = settings.isPresent() ? settings.get().explain(name) : Optional.empty();
                return help.orElseThrow(() -> registry.unknown(List.of(name.split(" ", -1))));
            }
            return listing(Map.of(family.get(0).firstWord(), family));
        }
        Text text = new Text().heading(command.usage()).paragraph(prose(command));
        arguments(command).forEach((argument, help) -> text.row(Style.NAME.of(argument), help));
        if (!command.examples.isEmpty()) {
            text.line(Style.DIM.of("For example:"));
            command.examples.forEach(example -> text.line("  ", example));
        }
        return Result.of(fields(command).put("help", command.help).put("examples", command.examples), text);
    }

    private static JsonFields fields(Command command) {
        return new JsonFields()
                .put("name", command.name())
                .put("usage", command.usage())
                .put("summary", command.summary)
                .put("aliases", command.aliases);
    }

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
